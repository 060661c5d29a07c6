"""Annotates torchvision's `backbone_utils` from outside. Run `mlassay test` in this folder."""

from mlassay import an
from torchvision.models.detection import backbone_utils
from torchvision.ops.feature_pyramid_network import LastLevelMaxPool

LAYERS = {
    "weights": an.froms([None]),
    "trainable_layers": an.ints(-1, 7),
    "returned_layers": an.anys(None, an.int_lists(1, 3, -1, 6)),
    "extra_blocks": an.froms([None, LastLevelMaxPool()]),
}

an.args(backbone_name=an.froms(["resnet18"]), **LAYERS)(backbone_utils.resnet_fpn_backbone)
an.raises(ValueError)(backbone_utils.resnet_fpn_backbone)

an.args(backbone_name=an.froms(["mobilenet_v3_small"]), fpn=an.bools(), **LAYERS)(backbone_utils.mobilenet_backbone)
an.raises(ValueError)(backbone_utils.mobilenet_backbone)

an.args(
    is_trained=an.bools(),
    trainable_backbone_layers=an.anys(None, an.ints(-1, 7)),
    max_value=an.froms([5, 6]),
    default_value=an.froms([3]),
)(backbone_utils._validate_trainable_layers)
an.raises(ValueError)(backbone_utils._validate_trainable_layers)
