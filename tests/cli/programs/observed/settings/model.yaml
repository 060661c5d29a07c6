classes: c4
model:
  _target_: model.Configured
  spelling: ${classes}
  password: made-up-for-this-test
  version: 1.2.3e4
  net:
    _target_: torch.nn.Linear
    in_features: 9
    out_features: 6
