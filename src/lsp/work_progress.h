#pragma once

#include <memory>
#include <string>

#include "lsp/editor.h"

namespace mlassay::lsp {

/// A progress bar in the editor, for as long as this lives.
class WorkProgress {
public:
    /// `token` is the one that came with the request. Without one, it asks the editor to make `own_token`, if it can.
    WorkProgress(Editor& editor, const Json& token, const std::string& own_token, const std::string& title);
    WorkProgress(const WorkProgress&) = delete;
    WorkProgress& operator=(const WorkProgress&) = delete;
    ~WorkProgress();

    [[nodiscard]] const Json& token() const { return bar_->token; }
    void report(const std::string& message, int percentage);

private:
    struct Bar {
        Editor& editor;
        Json token;
        bool has_begun = false;
        bool is_over = false;

        void begin(const std::string& title);
        void send(const Json& value) const;
    };

    std::shared_ptr<Bar> bar_;  // the editor's consent may come after the work's end
};

}  // namespace mlassay::lsp
