#include "lsp/editor.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "base/text.h"
#include "lsp/framing.h"

namespace mlassay::lsp {
namespace {

const Json& capability(const Json& capabilities, std::string_view dotted) {
    const Json* node = &capabilities;
    for (const std::string& name : split(dotted, '.')) node = &member(*node, name);
    return *node;
}

Encoding first_known_encoding(const Json& names) {
    for (const Json& name : names) {
        for (const Encoding encoding : {Encoding::utf8, Encoding::utf16, Encoding::utf32}) {
            if (name == std::string(name_of(encoding))) return encoding;
        }
    }
    return Encoding::utf16;
}

}  // namespace

std::string without_links(std::string_view text) { return replace_all(printable(text), "](", "] ("); }

std::string_view name_of(Encoding encoding) {
    if (encoding == Encoding::utf8) return "utf-8";
    return encoding == Encoding::utf16 ? "utf-16" : "utf-32";
}

Abilities read_abilities(const Json& capabilities) {
    const auto can = [&](std::string_view dotted) { return capability(capabilities, dotted) == true; };
    return {.encoding = first_known_encoding(capability(capabilities, "general.positionEncodings")),
            .markdown = has(capability(capabilities, "textDocument.hover.contentFormat"), "markdown"),
            .related_information = can("textDocument.publishDiagnostics.relatedInformation"),
            .action_literals = capability(capabilities, "textDocument.codeAction.codeActionLiteralSupport").is_object(),
            .versioned_edits = can("workspace.workspaceEdit.documentChanges"),
            .applies_edits = can("workspace.applyEdit"),
            .progress = can("window.workDoneProgress"),
            .refreshes_lenses = can("workspace.codeLens.refreshSupport"),
            .watches_files = can("workspace.didChangeWatchedFiles.dynamicRegistration"),
            .shows_overview = can("experimental.mlassayOverview")};
}

void Editor::respond(const Json& id, const Json& result) { send({{"id", id}, {"result", result}}); }

void Editor::refuse(const Json& id, ErrorCode code, std::string_view message) {
    send({{"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", without_links(message)}}}});
}

void Editor::notify(std::string_view method, const Json& params) { send({{"method", method}}, params); }

void Editor::request(std::string_view method, const Json& params, Reaction reaction) {
    ++last_id_;
    if (reaction) reactions_.emplace(last_id_, std::move(reaction));
    send({{"id", last_id_}, {"method", method}}, params);
}

void Editor::receive(const Message& response) {
    if (const auto waiting = reactions_.extract(response.id))
        waiting.mapped()(response.kind == Message::Kind::result, response.content);
}

void Editor::show(Severity severity, std::string_view text) {
    notify("window/showMessage", {{"type", level_of(severity)}, {"message", without_links(text)}});
}

void Editor::log(Severity severity, std::string_view text) {
    notify("window/logMessage", {{"type", level_of(severity)}, {"message", text}});
}

void Editor::send(Json message, const Json& params) {
    message["jsonrpc"] = "2.0";
    if (!params.is_null()) message["params"] = params;
    const std::string bytes = with_header(to_text(message));
    for (std::string_view rest = bytes; !rest.empty() && !is_gone_;) {
        const ssize_t count = write(descriptor_, rest.data(), rest.size());
        if (count >= 0) {
            rest.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno == EAGAIN) {
            pollfd writable{descriptor_, POLLOUT, 0};
            poll(&writable, 1, -1);
        } else {
            is_gone_ = errno != EINTR;
        }
    }
}

}  // namespace mlassay::lsp
