dialect: mslite
summary: Ops of MindSpore Lite.
