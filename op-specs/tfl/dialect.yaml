dialect: tfl
summary: Ops of TensorFlow Lite, as Samsung ONE has them.
