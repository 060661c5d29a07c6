// What the editor shows in a file, made from the ledger for the file's text as it is now.

#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "lsp/session.h"

namespace mlassay::lsp {

constexpr std::string_view kTestCommand = "mlassay.test";
constexpr std::string_view kCancelCommand = "mlassay.cancel";
constexpr std::string_view kFixCommand = "mlassay.fix";

/// Of each file that has any.
std::map<fs::path, Json> diagnostics(Session& session);

/// `running` are the subjects of the tests that have not ended.
Json code_lenses(Session& session, const fs::path& file, const std::vector<TargetName>& running);
Json hover(Session& session, const fs::path& file, const Position& position);
/// `only` is the list of the kinds that the editor wants, or null.
Json code_actions(Session& session, const fs::path& file, const Range& range, const Json& only);

/// Null where the finding has no fix, or its line has changed.
Json fix_edit(Session& session, const KnownFinding& finding);
/// How the target's last test went, in a few words. Empty where it had none.
std::string outcome_text(Session& session, const TargetName& target);

}  // namespace mlassay::lsp
