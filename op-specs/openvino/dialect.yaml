dialect: openvino
summary: Ops of OpenVINO.
