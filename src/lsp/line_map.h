#pragma once

#include <optional>
#include <vector>

#include "lsp/source_text.h"

namespace mlassay::lsp {

/// For each line of one version, its number in another. Nothing where it has changed or gone, or can't be told from
/// its twins.
using LineMap = std::vector<std::optional<std::size_t>>;

/// It compares the two versions, and needs no record of the edits. So an undo brings a line back, and a change on disk
/// is followed like one in the editor.
LineMap map_lines(const SourceText& before, const SourceText& after);

}  // namespace mlassay::lsp
