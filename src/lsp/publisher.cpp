#include "lsp/publisher.h"

#include "lsp/features.h"

namespace mlassay::lsp {

void Publisher::publish(const std::vector<TargetName>& running, bool is_scanning) {
    const std::tuple state(session_.ledger.revision(), running, is_scanning);
    const bool has_news = std::exchange(state_, state) != state;
    if (!has_news && changed_.empty()) return;
    publish_diagnostics();
    changed_.clear();
    Editor& editor = session_.editor;
    // After an edit, an editor asks for the lenses by itself.
    if (has_news && editor.abilities.refreshes_lenses) editor.request("workspace/codeLens/refresh");
    if (editor.abilities.shows_overview) editor.notify("mlassay/overviewChanged");
}

void Publisher::publish_diagnostics() {
    const auto send = [&](const fs::path& file, const Json& list) {
        Json params{{"uri", session_.documents.uri(file)}, {"diagnostics", list}};
        if (const Json version = session_.documents.version(file); !version.is_null()) params["version"] = version;
        session_.editor.notify("textDocument/publishDiagnostics", params);
    };
    const std::map<fs::path, Json> earlier = std::exchange(diagnostics_, diagnostics(session_));
    for (const auto& [file, list] : earlier) {
        if (!diagnostics_.contains(file)) send(file, Json::array());
    }
    // Also where they are the same after an edit, since the editor may have moved its marks along with the text.
    for (const auto& [file, list] : diagnostics_) {
        if (changed_.contains(file) || !earlier.contains(file) || earlier.at(file) != list) send(file, list);
    }
}

}  // namespace mlassay::lsp
