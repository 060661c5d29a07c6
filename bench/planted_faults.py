#!/usr/bin/env python3
"""Plants one fault at a time in a scratch copy of a torchvision or timm model, and runs mlassay with no annotations.

A fault counts as found if its class gets an error or a warning, and the unchanged class gets none.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from library_models import Report, package_folder, run_mlassay


class Fault(NamedTuple):
    name: str
    file: str
    owner: str  # the class that is tested
    old: str  # its first occurrence after `start` is replaced
    new: str
    start: str = ""  # the class itself, by default


# fmt: off
FAULTS = [
    Fault("squeeze drops a batch of one", "torchvision/googlenet", "InceptionAux",
          "x = self.fc2(x)", "x = F.log_softmax(self.fc2(x).squeeze(), dim=1)"),
    Fault("a misspelt attribute", "torchvision/resnet", "BasicBlock", "self.bn2(out)", "self.norm2(out)"),
    Fault("a misspelt name, in training only", "torchvision/googlenet", "InceptionAux",
          "x = self.dropout(x)", "x = self.dropout(hidden) if self.training else x"),
    Fault("an in-place sum breaks the backward pass", "torchvision/resnet", "BasicBlock",
          "out += identity", "out = self.relu(out); out += identity"),
    Fault("odd sides are not padded", "torchvision/swin_transformer", "PatchMerging",
          "W % 2, 0, H % 2", "0, 0, 0", "def _patch_merging_pad"),
    Fault("the two sides' paddings are swapped", "torchvision/swin_transformer", "PatchMerging",
          "W % 2, 0, H % 2", "H % 2, 0, W % 2", "def _patch_merging_pad"),
    Fault("two branches round differently", "timm/inception_v4", "Mixed3a", "stride=2)", "stride=2, ceil_mode=True)"),
    Fault("a branch is halved and doubled", "torchvision/googlenet", "Inception",
          "self.branch4(x)", "F.interpolate(self.branch4(F.avg_pool2d(x, 2)), scale_factor=2)"),
    Fault("a norm without an epsilon", "timm/xcit", "XCA",
          "q, k, v = qkv.unbind(0)", "q, k, v = qkv.unbind(0); k = k / k.norm(dim=-1, keepdim=True)"),
    Fault("a layer norm without an epsilon", "torchvision/convnext", "LayerNorm2d",
          "F.layer_norm(x, self.normalized_shape, self.weight, self.bias, self.eps)",
          "(x - x.mean(-1, keepdim=True)) / x.std(-1, keepdim=True) * self.weight"),
    Fault("the gradient of a root at zero", "timm/metaformer", "StarReLU",
          "self.relu(x) ** 2", "(x * x).sqrt() * self.relu(x)"),
    Fault("a logarithm after ReLU", "timm/senet", "SEModule", "x = self.fc2(x)", "x = self.fc2(x.log())"),
    Fault("a softmax that overflows", "timm/cait", "ClassAttn",
          "x_cls = self.proj(x_cls)", "x_cls = self.proj(x_cls); e = (x_cls / 0.005).exp(); x_cls = e / e.sum()"),
    Fault("the deviation of one sample", "torchvision/vision_transformer", "EncoderBlock",
          "y = self.ln_2(x)", "y = self.ln_2(x) / (x.std(0) + 1e-5)"),
    Fault("a fixed batch size", "timm/metaformer", "Attention", "reshape(B, N, C)", "reshape(2, N, C)"),
    Fault("a view of a transposed tensor", "timm/metaformer", "Attention",
          "x = self.proj(x)", "x = self.proj(x); x = x.transpose(0, 1).view(B * N, C)"),
    Fault("tokens are taken in pairs", "timm/mlp_mixer", "Affine",
          "self.alpha, x)", "self.alpha, x[:, ::2] + x[:, 1::2])"),
    Fault("frames are halved in one branch", "torchvision/video/s3d", "SepInceptionBlock3D",
          "self.branch3(x)", "self.branch3(x[:, :, ::2]).repeat_interleave(2, 2)"),
    Fault("a size is read as a square's", "torchvision/convnext", "CNBlock",
          "result += input", "result += input.transpose(2, 3)"),
    Fault("a wrong width in the head", "torchvision/alexnet", "AlexNet", "256 * 6 * 6", "256 * 5 * 5"),
]
# fmt: on


def as_own_code(file: Path, package: str) -> str:
    """The file's text, line for line, with its relative imports made absolute, and registering no model twice."""
    parents = [package, *file.relative_to(package_folder(package)).parts[:-1]]

    def absolute(found: re.Match[str]) -> str:
        names = parents[: len(parents) + 1 - len(found[2])] + found[3].split()
        return f"{found[1]}from {'.'.join(names)} import"

    text = re.sub(r"(?m)^( *)from (\.+)([\w.]*) import", absolute, file.read_text(encoding="utf-8"))
    return re.sub(r"(?m)^@register_model(\(.*\))?$", "", text)


def report_on(text: str, owner: str, options: list[str]) -> Report:
    with tempfile.TemporaryDirectory() as project:
        (Path(project) / "copy_of_model.py").write_text(text, encoding="utf-8")
        return run_mlassay(Path(project), [*options, f"copy_of_model.py::{owner}.forward"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options = parser.parse_known_args()[1]
    found = 0
    for fault in FAULTS:
        package, _, name = fault.file.partition("/")
        text = as_own_code(package_folder(package) / "models" / f"{name}.py", package)
        head, start, rest = text.partition(fault.start or f"class {fault.owner}(")
        if fault.old not in rest:
            sys.exit(f"{fault.file} has changed: `{fault.old}` is gone")
        planted = report_on(head + start + rest.replace(fault.old, fault.new, 1), fault.owner, options)
        findings = [one for one in planted["findings"] if one["severity"] != "note"]
        is_found = bool(findings) and not report_on(text, fault.owner, options)["findings"]
        found += is_found
        detail = (
            f"{findings[0]['message'][:70]!r}; {findings[0]['rule']}" if findings else planted["targets"][0]["reason"]
        )
        print(f"{'found ' if is_found else 'MISSED'} {fault.name}: {detail[:200]}", flush=True)
    print(f"{found} of {len(FAULTS)} faults found")
    return 0


if __name__ == "__main__":
    sys.exit(main())
