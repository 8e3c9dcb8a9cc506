//! The spans of the `tracing` feature.

use std::sync::{Arc, Mutex};

use tracing::{Event, Metadata, Subscriber, span};

use super::*;

#[derive(Default)]
struct Names(Mutex<Vec<&'static str>>);

impl Subscriber for Names {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, span: &span::Attributes<'_>) -> span::Id {
        let mut names = self.0.lock().unwrap();
        names.push(span.metadata().name());
        span::Id::from_u64(names.len() as u64)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn event(&self, _: &Event<'_>) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

#[test]
fn inferring_and_running_open_spans() {
    let names = Arc::new(Names::default());
    // With one scoped subscriber, other tests' threads could mark these spans as never wanted.
    let _second = tracing::Dispatch::new(Names::default());
    tracing::subscriber::with_default(Arc::clone(&names), || {
        let (mut graph, [x]) = with_inputs(["f32[n,2]"]);
        let y = graph.add(transpose(&[1, 0]), [x]).unwrap();
        graph.output(y).unwrap();
        graph.run(&[counting(&[1, 2])]).unwrap();
    });
    assert_eq!(*names.0.lock().unwrap(), ["infer", "run_graph", "run"]);
}
