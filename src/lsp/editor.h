#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "lsp/message.h"
#include "lsp/source_text.h"
#include "model/place.h"

namespace mlassay::lsp {

/// What the editor said that it can do.
struct Abilities {
    Encoding encoding = Encoding::utf16;
    bool markdown = false;
    bool related_information = false;
    bool action_literals = false;
    bool versioned_edits = false;
    bool applies_edits = false;
    bool progress = false;
    bool refreshes_lenses = false;
    bool watches_files = false;
    bool shows_overview = false;
};

Abilities read_abilities(const Json& capabilities);
std::string_view name_of(Encoding encoding);

/// For a message. Editors make a link of what looks like one of Markdown, even a link that runs a command.
std::string without_links(std::string_view text);

/// The other end of the connection.
class Editor {
public:
    /// It gets whether the editor answered with a result, and that result.
    using Reaction = std::function<void(bool, const Json&)>;

    explicit Editor(int descriptor) : descriptor_(descriptor) {}

    void respond(const Json& id, const Json& result);
    void refuse(const Json& id, ErrorCode code, std::string_view message);
    void notify(std::string_view method, const Json& params = {});
    void request(std::string_view method, const Json& params = {}, Reaction reaction = {});
    /// Takes the editor's response to a request.
    void receive(const Message& response);

    void show(Severity severity, std::string_view text);
    void log(Severity severity, std::string_view text);

    [[nodiscard]] bool is_gone() const { return is_gone_; }

    Abilities abilities;

private:
    void send(Json message, const Json& params = {});

    int descriptor_;
    bool is_gone_ = false;
    int last_id_ = 0;
    std::map<Json, Reaction> reactions_;
};

/// The protocol's number for a diagnostic or a message of that severity.
constexpr int level_of(Severity severity) { return static_cast<int>(severity) + 1; }

}  // namespace mlassay::lsp
