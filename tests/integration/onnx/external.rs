//! Data in files beside the model.

use std::{fs, path::Path};

use opspec::{
    Tensor, dialects,
    onnx::{ImportOptions, Model},
};

use super::{
    assert_refused, assert_says,
    nested::{branch, conditional},
    run, types, vector,
    wire::*,
};

fn external(tensor: Message, entries: &[(&str, &str)]) -> Message {
    tensor
        .each(13, entries.iter().map(|(key, value)| message().bytes(1, key).bytes(2, value)))
        .int(14, 1)
}

fn negating(entries: &[(&str, &str)]) -> Message {
    model(graph(
        &[],
        &[node("y = Neg(w)")],
        &[external(tensor("w", FLOAT, &[100]), entries)],
        &["y"],
    ))
}

fn open(path: &Path, model: &Message) -> Model {
    fs::write(path, model).unwrap();
    Model::open(path).unwrap()
}

#[test]
fn data_is_read_only_when_it_is_needed() {
    let folder = tempfile::tempdir().unwrap();
    let model =
        open(&folder.path().join("m.onnx"), &negating(&[("location", "w.bin"), ("offset", "4")]));
    assert_eq!(types(&model)[1], "y: f32[100]");
    assert_says(run(&model, &[]), "w.bin: ");
    fs::write(folder.path().join("w.bin"), [0; 400]).unwrap();
    assert_says(run(&model, &[]), "is truncated: it has 400 bytes, and 400 are needed from byte 4");
    fs::write(
        folder.path().join("w.bin"),
        float_bytes(&[&[9.0][..], &[1.0; 100], &[9.0]].concat()),
    )
    .unwrap();
    assert_eq!(run(&model, &[]).unwrap(), [vector(&[-1.0; 100])]);
}

#[test]
fn a_streamed_weight_is_read_once_in_each_run_and_not_kept() {
    let folder = tempfile::tempdir().unwrap();
    let store = |value| fs::write(folder.path().join("w.bin"), float_bytes(&[value; 200])).unwrap();
    let weight = external(tensor("w", FLOAT, &[200]), &[("location", "w.bin")]);
    let body = graph(&[], &[node("t = Relu(w)"), node("y = Add(t, w)")], &[weight], &["y"]);
    let model = open(&folder.path().join("m.onnx"), &model(body));
    for (streams, second) in [(false, 2.0), (true, 10.0)] {
        let options = ImportOptions::new().stream_weights(streams);
        let graph = model.import_with(&dialects::registry(), &options).unwrap().into_graph();
        store(1.0);
        let first = graph.run_with(&[], |progress| store([1.0, 5.0][progress.done]));
        assert_eq!(first.unwrap(), [vector(&[2.0; 200])]);
        assert_eq!(graph.run(&[]).unwrap(), [vector(&[second; 200])]);
    }
}

#[test]
fn inference_reads_the_values_that_shapes_depend_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("s.bin"), [3_i64, -1].map(i64::to_le_bytes).concat()).unwrap();
    let shape = external(tensor("s", INT64, &[2]), &[("location", "./s.bin")]);
    let model = model(graph(&["x: f32[6]"], &[node("y = Reshape(x, s)")], &[shape], &["y"]));
    assert_eq!(types(&open(&folder.path().join("m.onnx"), &model))[2], "y: f32[3,2]");
}

#[test]
fn missing_data_stops_inference_only_where_a_rule_reads_it() {
    let folder = tempfile::tempdir().unwrap();
    let with = |text| {
        let constants = [tensor("w", FLOAT, &[2]), tensor("s", INT64, &[1])]
            .map(|tensor| external(tensor, &[("location", "absent.bin")]));
        let body = graph(&["x: f32[2]"], &[node(text)], &constants, &["y"]);
        open(&folder.path().join("m.onnx"), &model(body))
    };
    let model = with("y = Neg(w)");
    assert_eq!(types(&model)[3], "y: f32[2]");
    let imported = model.import(&dialects::registry()).unwrap();
    assert!(imported.warnings().next().unwrap().contains("absent.bin"));
    assert_eq!(types(&with("y = Add(x, w)"))[3], "y: f32[2]");
    assert_says(with("y = Reshape(x, s)").import(&dialects::registry()), "absent.bin");
}

#[test]
fn references_are_checked_without_the_file() {
    for location in ["../w.bin", "/w.bin", "sub/../../w.bin", ""] {
        assert_refused(&negating(&[("location", location)]), "is not inside the model's folder");
    }
    assert_refused(&negating(&[]), "has no location");
    assert_refused(&negating(&[("location", "w"), ("offset", "-4")]), "offset \"-4\" is no size");
    assert_refused(
        &negating(&[("location", "w"), ("length", "8")]),
        "it takes 400 bytes, and its external data has 8",
    );
}

#[cfg(unix)]
#[test]
fn a_link_leads_only_to_where_the_model_is() {
    use std::os::unix::fs::symlink;
    let root = tempfile::tempdir().unwrap();
    let [blobs, snapshot] = ["blobs", "snapshot"].map(|name| root.path().join(name));
    [&blobs, &snapshot].into_iter().try_for_each(fs::create_dir).unwrap();
    fs::write(blobs.join("1"), [0; 400]).unwrap();
    symlink(blobs.join("1"), snapshot.join("w.bin")).unwrap();
    let model = negating(&[("location", "w.bin")]);
    assert_says(
        run(&open(&snapshot.join("plain.onnx"), &model), &[]),
        "is not inside the model's folder",
    );

    fs::write(blobs.join("2"), model).unwrap();
    symlink(blobs.join("2"), snapshot.join("linked.onnx")).unwrap();
    assert_eq!(
        run(&Model::open(snapshot.join("linked.onnx")).unwrap(), &[]).unwrap(),
        [vector(&[-0.0; 100])]
    );
}

#[test]
fn data_follows_a_model_into_another_folder() {
    let (source, target) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(source.path().join("w.bin"), float_bytes(&[1.0, 2.0])).unwrap();
    let stored = |name, offset| {
        external(tensor(name, FLOAT, &[1]), &[("location", "w.bin"), ("offset", offset)])
    };
    let constant = node("k = Constant()")
        .bytes(5, message().bytes(1, "value").bytes(5, stored("", "4")).int(20, 4));
    let choice = conditional("y = If(c)", branch(&[constant], "k"), branch(&[], "w"));
    let model = open(
        &source.path().join("m.onnx"),
        &model(graph(&["c: bool[]"], &[choice], &[stored("w", "0")], &["y"])),
    );

    model.save(source.path().join("beside.onnx")).unwrap();
    assert_eq!(fs::read_dir(source.path()).unwrap().count(), 3);
    assert_says(model.save(source.path().join("w.bin")), "holds the model's external data");

    model.save(target.path().join("moved.onnx")).unwrap();
    let moved = Model::open(target.path().join("moved.onnx")).unwrap();
    let results = [true, false].map(|flag| run(&moved, &[Tensor::scalar(flag)]).unwrap());
    assert_eq!(results, [[vector(&[2.0])], [vector(&[1.0])]]);

    fs::remove_file(source.path().join("w.bin")).unwrap();
    assert_says(model.save(target.path().join("broken.onnx")), "w.bin");
    assert_eq!(fs::read_dir(target.path()).unwrap().count(), 2, "a failed write leaves nothing");
}

#[cfg(unix)]
#[test]
fn a_model_written_among_links_loads_by_every_path() {
    use std::os::unix::fs::symlink;
    let root = tempfile::tempdir().unwrap();
    let at = |path: &str| root.path().join(path);
    ["blobs", "snapshot", "other"].map(at).iter().try_for_each(fs::create_dir).unwrap();
    fs::write(at("blobs/data"), float_bytes(&[1.0; 100])).unwrap();
    fs::write(at("blobs/model"), negating(&[("location", "out.onnx.data")])).unwrap();
    symlink("../blobs/data", at("snapshot/out.onnx.data")).unwrap();
    symlink("../blobs/model", at("snapshot/m.onnx")).unwrap();
    symlink("../other/real.onnx", at("snapshot/link.onnx")).unwrap();
    let model = Model::open(at("snapshot/m.onnx")).unwrap();
    for path in ["snapshot/out.onnx", "snapshot/link.onnx", "snapshot/m.onnx"] {
        model.save(at(path)).unwrap();
    }
    for path in ["snapshot/out.onnx", "snapshot/link.onnx", "other/real.onnx", "snapshot/m.onnx"] {
        let outputs = run(&Model::open(at(path)).unwrap(), &[]);
        assert_eq!(outputs.unwrap(), [vector(&[-1.0; 100])], "{path}");
    }
    assert_eq!(fs::read_dir(at("blobs")).unwrap().count(), 2);
}

#[test]
fn weights_that_share_their_data_are_copied_once() {
    let (source, target) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(source.path().join("w.bin"), float_bytes(&[1.0; 100])).unwrap();
    let tied =
        ["a", "b"].map(|name| external(tensor(name, FLOAT, &[100]), &[("location", "w.bin")]));
    let file = model(graph(&[], &[node("y = Add(a, b)")], &tied, &["y"]));
    let path = target.path().join("m.onnx");
    open(&source.path().join("m.onnx"), &file).save(&path).unwrap();
    assert_eq!(fs::metadata(target.path().join("m.onnx.data")).unwrap().len(), 400);
    assert_eq!(run(&Model::open(path).unwrap(), &[]).unwrap(), [vector(&[2.0; 100])]);
}

#[test]
fn folded_weights_stay_external_and_the_old_data_stays_whole() {
    let folder = tempfile::tempdir().unwrap();
    let [path, data] = ["m.onnx", "m.onnx.data"].map(|name| folder.path().join(name));
    fs::write(&data, float_bytes(&[1.0; 2000])).unwrap();
    let weight = external(tensor("w", FLOAT, &[2000]), &[("location", "m.onnx.data")]);
    let model = open(&path, &model(graph(&[], &[node("y = Neg(w)")], &[weight], &["y"])));
    let folded = model.fold(&dialects::registry(), &ImportOptions::new()).unwrap();
    assert_eq!(folded.folded()["Neg"], 1);
    assert_says(folded.model().save(&data), "holds the model's external data");
    folded.model().save(&path).unwrap();
    assert!(fs::metadata(&path).unwrap().len() < 200);
    assert_eq!(run(&Model::open(&path).unwrap(), &[]).unwrap(), [vector(&[-1.0; 2000])]);
    assert_eq!(fs::read(&data).unwrap(), float_bytes(&[1.0; 2000]));
}
