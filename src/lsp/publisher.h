#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "lsp/session.h"

namespace mlassay::lsp {

/// Tells the editor what has changed.
class Publisher {
public:
    explicit Publisher(Session& session) : session_(session) {}

    void text_changed(const fs::path& file) { changed_.insert(file); }
    void publish(const std::vector<TargetName>& running, bool is_scanning);

private:
    void publish_diagnostics();

    Session& session_;
    std::set<fs::path> changed_;
    std::map<fs::path, Json> diagnostics_;
    std::tuple<std::size_t, std::vector<TargetName>, bool> state_;  // the ledger's revision, and what was going on
};

}  // namespace mlassay::lsp
