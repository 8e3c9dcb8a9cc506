dialect: mindspore
summary: Ops of MindSpore.
