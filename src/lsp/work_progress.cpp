#include "lsp/work_progress.h"

namespace mlassay::lsp {

WorkProgress::WorkProgress(Editor& editor, const Json& token, const std::string& own_token, const std::string& title)
    : bar_(std::make_shared<Bar>(Bar{editor, own_token})) {
    if (token.is_string() || token.is_number_integer()) {
        bar_->token = token;
        bar_->begin(title);
    } else if (editor.abilities.progress) {
        editor.request("window/workDoneProgress/create", {{"token", own_token}},
                       [bar = bar_, title](bool is_made, const Json&) {
                           if (is_made) bar->begin(title);
                       });
    }
}

WorkProgress::~WorkProgress() {
    bar_->is_over = true;
    try {
        bar_->send({{"kind", "end"}});
    } catch (...) {  // NOLINT(bugprone-empty-catch): out of memory, and nobody to tell
    }
}

void WorkProgress::report(const std::string& message, int percentage) {
    bar_->send({{"kind", "report"}, {"message", without_links(message)}, {"percentage", percentage}});
}

void WorkProgress::Bar::begin(const std::string& title) {
    has_begun = true;
    send({{"kind", "begin"}, {"title", without_links(title)}, {"cancellable", true}, {"percentage", 0}});
    if (is_over) send({{"kind", "end"}});
}

void WorkProgress::Bar::send(const Json& value) const {
    if (has_begun) editor.notify("$/progress", {{"token", token}, {"value", value}});
}

}  // namespace mlassay::lsp
