classes: c4
model:
  _target_: model.Configured
  spelling: ${classes}
  net:
    _target_: torch.nn.Linear
    in_features: 9
    out_features: 6
