//! An op's examples, with small tensors laid out as grids.

use serde_json::Value as Json;

use super::Outline;
use crate::reference::document::{Block, Cell, Example, Figure, Grid, on_one_line};
use crate::reference::page::{self, Kernel, Version, flattened, written};
use crate::reference::prose;

/// The most elements that are drawn as grids, and the longest that one may be.
const MAX_CELLS: usize = 144;
const MAX_CELL_LENGTH: usize = 40;
/// How many elements of a larger tensor are listed.
const LISTED: usize = 8;

impl Outline<'_> {
    /// On the latest version's page all examples, and on another only its own. Those that are
    /// drawn come first, and those that fail last.
    pub(super) fn examples(&self) -> Vec<Block> {
        let is_latest = self.page.older(self.version).is_none();
        let mut examples: Vec<_> = (self.page.examples.iter())
            .map(|example| (example, self.page.version(example.version)))
            .filter(|(_, version)| is_latest || version.since == self.version.since)
            .map(|(example, version)| self.example(example, version))
            .collect();
        examples.sort_by_key(|example| match &example.result {
            Ok(outputs) if outputs.iter().any(|output| !output.grids.is_empty()) => 0,
            Ok(_) => 1,
            Err(_) => 2,
        });
        examples.into_iter().map(Block::Example).collect()
    }

    fn example(&self, example: &page::Example<'_>, version: &Version<'_>) -> Example {
        let mut caption = prose::blocks(example.doc);
        if let Some(number) = example.version.filter(|_| version.since != self.version.since) {
            let sentence = format!("In version {number}.");
            match caption.last_mut() {
                Some(Block::Paragraph(line)) => *line = line.clone().text(" ").text(&sentence),
                _ => caption.push(Block::sentence(&sentence)),
            }
        }
        let (mut given, mut moved) = (Vec::new(), Vec::new());
        for (name, value) in example.given.iter().filter(|(_, value)| !value.is_null()) {
            let input = version.inputs.iter().position(|input| input.name == name);
            let is_variadic = input.is_some_and(|input| version.inputs[input].variadic);
            let first = given.len();
            match value.as_array().filter(|_| is_variadic && !page::is_plain(value)) {
                Some(members) => given.extend(
                    members
                        .iter()
                        .enumerate()
                        .map(|(at, one)| figure(&format!("{name}[{at}]"), one)),
                ),
                None => given.push(figure(name, value)),
            }
            let moves_first = matches!(version.kernel, Some(Kernel::View | Kernel::Permute { .. }));
            if version.moves.contains(&name.as_str()) || (moves_first && input == Some(0)) {
                moved.extend(first..given.len());
            }
        }
        let expected = example.expect.unwrap_or_default().iter().enumerate();
        let mut outputs: Vec<_> =
            expected.map(|(at, one)| figure(&output_name(version, at), one)).collect();
        let sources = given.iter_mut().enumerate().filter(|(at, _)| moved.contains(at));
        trace(sources.map(|(_, figure)| figure), &mut outputs);
        let result = example.error.map_or(Ok(outputs), |message| Err(on_one_line(message)));
        Example { caption, given, result }
    }
}

/// The name of the output at this position, once a variadic one is spelled out.
fn output_name(version: &Version<'_>, at: usize) -> String {
    match version.outputs.iter().enumerate().take(at + 1).find(|(_, output)| output.variadic) {
        Some((start, output)) => format!("{}[{}]", output.name, at - start),
        None => version.outputs.get(at).map_or("", |output| output.name).to_owned(),
    }
}

fn figure(name: &str, value: &Json) -> Figure {
    let figure =
        |text: &str, grids| Figure { name: on_one_line(name), text: on_one_line(text), grids };
    let ty = value["type"].as_str();
    let (shape, data) = match (ty, value.get("data")) {
        (Some(ty), Some(data)) => (page::static_shape(ty), data),
        (Some(ty), None) => return figure(ty, vec![]),
        _ if page::is_plain(value) && page::plain_shape(value).len() > 1 => {
            (Some(page::plain_shape(value)), value)
        }
        _ => return figure(&written(value), vec![]),
    };
    let elements: Vec<_> = flattened(data).into_iter().map(|e| on_one_line(&written(e))).collect();
    match (shape.and_then(|shape| grids(&shape, &elements)), ty) {
        (Some(grids), _) => figure(ty.unwrap_or_default(), grids),
        (None, None) => figure(&written(value), vec![]),
        (None, Some(ty)) => {
            let listed = elements[..elements.len().min(LISTED)].join(", ");
            let rest = if elements.len() > LISTED { ", ..." } else { "" };
            figure(&format!("{ty} = [{listed}{rest}]"), vec![])
        }
    }
}

fn grids(shape: &[usize], elements: &[String]) -> Option<Vec<Grid>> {
    let size = shape.iter().try_fold(1_usize, |size, dim| size.checked_mul(*dim))?;
    let is_short = |element: &String| element.len() <= MAX_CELL_LENGTH;
    if size != elements.len() || !(1..=MAX_CELLS).contains(&size) || !elements.iter().all(is_short)
    {
        return None;
    }
    let (leading, plane) = shape.split_at(shape.len().saturating_sub(2));
    let (columns, area) = (plane.last().copied().unwrap_or(1), plane.iter().product());
    let cell = |text: &String| Cell { text: text.clone(), origin: None };
    let grids = elements.chunks(area).enumerate().map(|(index, elements)| Grid {
        label: if area == size { String::new() } else { label(index, leading) },
        rows: elements.chunks(columns).map(|row| row.iter().map(cell).collect()).collect(),
    });
    Some(grids.collect())
}

fn label(mut index: usize, dims: &[usize]) -> String {
    let mut indices = vec![String::new(); dims.len()];
    for (place, dim) in indices.iter_mut().zip(dims).rev() {
        (*place, index) = ((index % dim).to_string(), index / dim);
    }
    format!("[{}]", indices.join(","))
}

/// Marks each element of `sources` with its place among them, and equal outputs with the same.
fn trace<'a>(sources: impl Iterator<Item = &'a mut Figure>, outputs: &'a mut [Figure]) {
    let cells =
        |figure: &'a mut Figure| figure.grids.iter_mut().flat_map(|g| &mut g.rows).flatten();
    let sources: Vec<_> = sources.flat_map(cells).collect();
    let mut order: Vec<String> = Vec::new();
    for cell in &sources {
        if order.len() < MAX_CELLS && !order.contains(&cell.text) {
            order.push(cell.text.clone());
        }
    }
    for cell in sources.into_iter().chain(outputs.iter_mut().flat_map(cells)) {
        let place = order.iter().position(|text| *text == cell.text);
        cell.origin = place.map(|place| 100 * place / (order.len() - 1).max(1));
    }
}
