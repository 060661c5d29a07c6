#include "lsp/dispatcher.h"

#include <fmt/format.h>

#include <cerrno>
#include <csignal>

#include "base/text.h"
#include "lsp/features.h"
#include "lsp/overview.h"
#include "lsp/uri.h"

namespace mlassay::lsp {
namespace {

bool is_alive(pid_t process) { return kill(process, 0) == 0 || errno != ESRCH; }

/// From a command's `[uri, name]`, of which the name or both may be left out.
TargetName subject_of(const Json& arguments) {
    if (arguments.empty()) return {};
    const std::optional<fs::path> path = path_of(arguments.at(0).get<std::string>());
    if (!path) throw Refusal(ErrorCode::request_failed, "mlassay tests only files on disk: save it first");
    return {*path, arguments.size() > 1 ? arguments[1].get<std::string>() : ""};
}

Json server_capabilities(const Abilities& abilities) {
    // Whole texts, so that a message that is lost spoils nothing after it.
    constexpr int kFullText = 1;
    return {{"positionEncoding", name_of(abilities.encoding)},
            {"textDocumentSync", {{"openClose", true}, {"change", kFullText}, {"save", true}}},
            {"codeLensProvider", {{"resolveProvider", false}}},
            {"hoverProvider", true},
            {"codeActionProvider",
             abilities.action_literals ? Json{{"codeActionKinds", Json::array({"quickfix"})}} : Json(true)},
            {"executeCommandProvider",
             {{"commands", Json::array({kTestCommand, kCancelCommand, kFixCommand})}, {"workDoneProgress", true}}},
            {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}}};
}

}  // namespace

Dispatcher::Dispatcher(Session& session, std::string version)
    : session_(session),
      version_(std::move(version)),
      scanner_(session),
      tester_(session, scanner_),
      publisher_(session) {}

void Dispatcher::handle(const Message& message) {
    using enum Message::Kind;
    Editor& editor = session_.editor;
    const auto complain = [&](ErrorCode code, const std::string& reason) {
        if (message.kind == request) {
            editor.refuse(message.id, code, reason);
        } else {
            editor.log(Severity::error, fmt::format("{} was passed over: {}", message.method, reason));
        }
    };
    try {
        switch (message.kind) {
            case unparsable: editor.refuse({}, ErrorCode::parse_error, message.fault); break;
            case invalid: editor.refuse(message.id, ErrorCode::invalid_request, message.fault); break;
            case result:
            case error: editor.receive(message); break;
            case notification: take(message.method, message.content); break;
            case request:
                if (const std::optional<Json> reply = answer(message)) editor.respond(message.id, *reply);
        }
    } catch (const Refusal& refusal) {
        complain(refusal.code(), refusal.what());
    } catch (const Json::exception& mismatch) {
        const std::string_view reason = mismatch.what();
        complain(ErrorCode::invalid_params,
                 fmt::format("its parameters are wrong:{}", reason.substr(reason.find(']') + 1)));
    } catch (const std::exception& failure) {
        complain(ErrorCode::internal_error, failure.what());
    }
}

std::optional<Json> Dispatcher::answer(const Message& request) {
    const std::string& method = request.method;
    const Json& params = request.content;
    const auto now = [](Json result) { return std::optional<Json>(std::in_place, std::move(result)); };
    if (phase_ == Phase::starting && method == "initialize") return now(initialize(params));
    if (phase_ == Phase::starting) throw Refusal(ErrorCode::not_initialized, "`initialize` must come first");
    if (phase_ == Phase::shut_down) throw Refusal(ErrorCode::invalid_request, "the server has been shut down");
    if (method == "initialize") throw Refusal(ErrorCode::invalid_request, "`initialize` may be sent only once");
    if (method == "shutdown") {
        tester_.abandon();
        phase_ = Phase::shut_down;
        return now({});
    }
    if (method == "textDocument/codeLens")
        return now(code_lenses(session_, file_of(params).value_or(""), tester_.subjects()));
    if (method == "textDocument/hover")
        return now(hover(session_, file_of(params).value_or(""), position_from(member(params, "position"))));
    if (method == "textDocument/codeAction")
        return now(code_actions(session_, file_of(params).value_or(""), range_from(member(params, "range")),
                                member(member(params, "context"), "only")));
    if (method == "workspace/executeCommand") return execute(request);
    if (method == "mlassay/overview") return now(overview(session_, tester_.subjects(), scanner_.is_busy()));
    throw Refusal(ErrorCode::method_not_found, fmt::format("there is no method `{}`", abbreviate(method, 100)));
}

void Dispatcher::take(const std::string& method, const Json& params) {
    has_exited_ |= method == "exit";
    if (phase_ != Phase::running) return;
    if (method == "initialized") {
        watch_files();
    } else if (method == "$/cancelRequest") {
        tester_.cancel_request(params.at("id"));
    } else if (method == "window/workDoneProgress/cancel") {
        tester_.cancel_progress(params.at("token"));
    } else if (method == "workspace/didChangeConfiguration") {
        configure(member(member(params, "settings"), "mlassay"));
    } else if (method == "workspace/didChangeWorkspaceFolders") {
        change_folders(params.at("event").at("added"), params.at("event").at("removed"));
    } else if (method == "workspace/didChangeWatchedFiles") {
        for (const Json& change : params.at("changes")) {
            const std::optional<fs::path> file = path_of(change.at("uri").get<std::string>());
            if (!file) continue;
            scanner_.file_changed(*file);
            publisher_.text_changed(*file);
        }
    } else if (method.starts_with("textDocument/did")) {
        change_document(method, params);
    }
}

Json Dispatcher::initialize(const Json& params) {
    const Abilities abilities = read_abilities(params.at("capabilities"));
    Json folders = member(params, "workspaceFolders");
    if (folders.empty() && member(params, "rootUri").is_string()) {
        folders = Json::array({{{"uri", params.at("rootUri")}}});
    } else if (folders.empty() && member(params, "rootPath").is_string()) {
        folders = Json::array({{{"uri", uri_of(text_member(params, "rootPath"))}}});
    }
    change_folders(folders, {});
    configure(member(params, "initializationOptions"));
    session_.editor.abilities = abilities;
    session_.documents.set_encoding(abilities.encoding);
    // In a container, the editor's process can't be seen at all.
    const Json& process = member(params, "processId");
    if (process.is_number_unsigned() && process <= INT32_MAX && is_alive(process)) editor_process_ = process;
    phase_ = Phase::running;
    return {{"capabilities", server_capabilities(abilities)},
            {"serverInfo", {{"name", "mlassay"}, {"version", version_}}}};
}

void Dispatcher::watch_files() {
    if (!std::exchange(session_.editor.abilities.watches_files, false)) return;
    const Json watchers =
        Json::array({{{"globPattern", "**/*.py"}}, {{"globPattern", "**/{pyproject.toml,*.mlassay.toml,.gitignore}"}}});
    const Json registration{
        {"id", "files"}, {"method", "workspace/didChangeWatchedFiles"}, {"registerOptions", {{"watchers", watchers}}}};
    session_.editor.request("client/registerCapability", {{"registrations", Json::array({registration})}});
}

void Dispatcher::configure(const Json& settings) {
    try {
        if (!settings.is_null() && session_.projects.configure(settings)) scanner_.scan_all();
    } catch (const Refusal& refusal) {
        session_.editor.show(Severity::error, refusal.what());
    }
}

void Dispatcher::change_folders(const Json& added, const Json& removed) {
    scanner_.scan_all();
    for (const Json& folder : removed)
        session_.projects.remove_folder(path_of(text_member(folder, "uri")).value_or(""));
    for (const Json& folder : added) {
        if (const std::optional<fs::path> path = path_of(text_member(folder, "uri")))
            session_.projects.add_folder(*path);
    }
}

void Dispatcher::change_document(const std::string& method, const Json& params) {
    const std::optional<fs::path> file = file_of(params);
    if (!file) return;
    publisher_.text_changed(*file);
    if (method == "textDocument/didOpen") {
        session_.documents.open(params);
        session_.projects.add_file(*file);
        scanner_.file_opened(*file);
    } else if (method == "textDocument/didChange") {
        session_.documents.change(params);
    } else if (method == "textDocument/didSave") {
        scanner_.file_changed(*file);
    } else if (method == "textDocument/didClose") {
        session_.documents.close(*file);
    }
}

std::optional<Json> Dispatcher::execute(const Message& request) {
    const std::string command = request.content.at("command");
    const Json& arguments = member(request.content, "arguments");
    if (command == kTestCommand) {
        tester_.add({request.id, member(request.content, "workDoneToken"), subject_of(arguments)});
    } else if (command == kFixCommand) {
        apply_fix(request.id, arguments.at(0));
    } else if (command == kCancelCommand) {
        tester_.cancel_subject(subject_of(arguments));
        return std::optional<Json>(std::in_place);
    } else {
        throw Refusal(ErrorCode::invalid_params, fmt::format("there is no command `{}`", abbreviate(command, 100)));
    }
    return std::nullopt;
}

void Dispatcher::apply_fix(const Json& request_id, const std::string& finding_id) {
    Editor& editor = session_.editor;
    Json edit;
    for (const KnownFinding* finding : session_.ledger.findings()) {
        if (finding->id == finding_id) edit = fix_edit(session_, *finding);
    }
    if (edit.is_null())
        throw Refusal(ErrorCode::request_failed, "that finding has no fix for the line as it is now: test again");
    if (!editor.abilities.applies_edits)
        throw Refusal(ErrorCode::request_failed, "this editor takes no edits: use `mlassay fix`");
    editor.request("workspace/applyEdit", {{"label", "mlassay's fix"}, {"edit", edit}},
                   [&editor, request_id](bool, const Json& reply) {
                       if (member(reply, "applied") == true) {
                           editor.respond(request_id, {});
                       } else {
                           editor.refuse(request_id, ErrorCode::request_failed, "the editor did not apply the fix");
                       }
                   });
}

void Dispatcher::advance() {
    if (phase_ != Phase::running) return;
    try {
        scanner_.advance();
        tester_.advance();
        publisher_.publish(tester_.subjects(), scanner_.is_busy());
    } catch (const std::exception& failure) {
        session_.editor.log(Severity::error, failure.what());
    }
    tester_.answer();
}

std::vector<int> Dispatcher::descriptors() {
    if (phase_ != Phase::running) return {};
    std::vector<int> all = scanner_.descriptors();
    std::ranges::copy(tester_.descriptors(), std::back_inserter(all));
    return all;
}

bool Dispatcher::is_busy() const {
    return phase_ == Phase::running && (scanner_.is_busy() || !tester_.subjects().empty());
}

bool Dispatcher::is_over() const { return has_exited_ || (editor_process_ > 0 && !is_alive(editor_process_)); }

}  // namespace mlassay::lsp
