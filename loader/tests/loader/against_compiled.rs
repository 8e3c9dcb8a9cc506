//! Every built-in op, loaded, against the same op as the macro compiled it.

use opspec::{
    __private::{Kernel, Request, answer},
    AnyOp, OpDef, Registry, dialects,
};

const ROUNDS: u64 = 2;

#[test]
fn loaded_ops_answer_as_compiled_ones_do() {
    let compilation = opspec_loader::compile("../op-specs".as_ref(), &Registry::new());
    let loaded = Registry::of(&opspec_loader::dialects(&compilation, &Registry::new()).unwrap());
    let (compiled, mut compared, mut faults) = (dialects::registry(), 0, Vec::new());
    assert_eq!(loaded.ops().count(), compiled.ops().count());
    for dialect in compilation.dialects.iter().map(|dialect| &dialect.model) {
        for op in &dialect.ops {
            let name = format!("{}.{}", dialect.name, op.name);
            let (ours, theirs) = (loaded.find(&name).unwrap(), compiled.find(&name).unwrap());
            assert_eq!(outline(ours), outline(theirs), "{name}");
            let examples =
                op.examples.iter().flat_map(|each| Request::new(theirs, &each.to_json()));
            let requests = examples.flat_map(|each| [each.variations(ROUNDS), vec![each]].concat());
            for request in requests.filter(|request| request.op.version_def().infer.is_none()) {
                let twin =
                    Request { op: rebuilt(&request.op, ours), inputs: request.inputs.clone() };
                if twin.wants_missing_kernel() {
                    continue;
                }
                let [got, wanted] = [&twin, &request].map(outcome);
                compared += 1;
                let is_body = matches!(request.op.version_def().kernel, Kernel::Body(_));
                if got != wanted && !(is_body && differ_in_rounding(&got, &wanted)) {
                    faults.push(format!("{request:?}\n    loaded: {got}\n  compiled: {wanted}"));
                }
            }
        }
    }
    let shown = faults[..faults.len().min(10)].join("\n");
    assert!(faults.is_empty(), "{} of {compared} differ:\n{shown}", faults.len());
    assert!(compared > 5000, "only {compared} requests were compared");
}

/// The steps of a compiled body run tuned kernels, which round in other places.
fn differ_in_rounding(got: &str, wanted: &str) -> bool {
    let [got, wanted] = [got, wanted].map(|text| Vec::from_iter(text.split([' ', ',', '[', ']'])));
    let float = |word: &str| word.parse::<f64>().ok().filter(|_| word.contains(['.', 'e']));
    let is_close = |(a, b): (f64, f64)| (a - b).abs() <= 1e-3 * b.abs().max(1.0);
    got.len() == wanted.len()
        && got
            .iter()
            .zip(wanted)
            .all(|(a, b)| *a == b || float(a).zip(float(b)).is_some_and(is_close))
}

/// All that can be read from an op's tables.
fn outline(op: &OpDef) -> String {
    let versions = op.versions().iter().map(|version| {
        let lowerings =
            Vec::from_iter(version.lowerings.iter().map(|(to, cases)| (to, cases.len())));
        (version.since(), version.signature(), version.is_deterministic(), lowerings)
    });
    format!("{:?}", (op.summary(), op.until(), Vec::from_iter(versions)))
}

/// The op of the same version and attributes, from another definition.
fn rebuilt(op: &AnyOp, def: &'static OpDef) -> AnyOp {
    let builder = def.builder().version(op.version());
    let builder = op.output_count().into_iter().fold(builder, |all, count| all.with_outputs(count));
    op.attributes()
        .fold(builder, |all, (name, attr)| all.attribute(name, attr.clone()))
        .build()
        .unwrap()
}

/// The types, symbolic elements, assumptions and values by the YAML, or else the error.
fn outcome(Request { op, inputs }: &Request) -> String {
    let result = op.evaluate_untuned(inputs.each_ref());
    let summary = match &result {
        Ok(inference) => format!("{:?}", inference.outputs()),
        Err(error) => format!("{:?} {:?}", error.kind(), error.constraint()),
    };
    format!("{summary} {}", answer(result))
}
