#include "services/catalogue/catalogue_file.h"

#include "base/advice.h"
#include "base/error.h"
#include "base/text.h"
#include "model/place.h"
#include "services/call/drawn.h"
#include "services/catalogue/answer_template.h"
#include "services/catalogue/catalogue_source.h"
#include "services/catalogue/vocabulary_file.h"
#include "services/steps/assemble.h"

namespace mlassay {
namespace {

using Folders = std::vector<fs::path>;

constexpr std::string_view kServiceKeys =
    "format:number name:text title:text package:text medium:text host:text modules:texts client:text "
    "async_client:text general_methods:texts open:texts protobuf:flag ranges:table rpcs:tables failure:table "
    "inputs:table vocabularies:table parts:table calls:table variables:table constructors:table unanswered:tables "
    "named:text made_by:text other_tasks:texts preload:table verb:text addresses:texts other_packages:table";
constexpr std::string_view kCallKeys =
    "answer:any reply:table steps:any feature:text aliases:texts tasks:texts note:text capitalised:flag "
    "realistic:table open:texts ranges:table function:text path:text header:texts body:table raw_body:text "
    "media:texts input:texts limit:text each:table varies:flag own_labels:flag supplied:table verb:text body_has:texts "
    "adapter:text framing:text streams_at:text parsed:table unmodelled:texts longest:table failure:table";
constexpr std::string_view kVocabularyKeys = "file:text host:text address:text sample:texts closed:flag lines:flag";

/// The constraints that draw from a named vocabulary.
void collect_words(const Json& json, std::vector<Json>& found) {
    if (member(json, "kind") == "words" && json.contains("vocabulary")) found.push_back(json);
    if (!json.is_structured()) return;
    for (const Json& inner : json) collect_words(inner, found);
}

std::vector<std::string> texts_member(const Json& table, const std::string& key) {
    return member_or(table, key, std::vector<std::string>{});
}

class ServiceReader {
public:
    ServiceReader(std::string_view text, const std::string& file, const Folders& folders, bool is_own)
        : source_(text, file), folders_(folders), is_own_(is_own) {}

    Service read() {
        const Json& written = source_.content();
        source_.check_table(written, "", kServiceKeys);
        check_name(text_member(written, "name"));
        if (member(written, "calls").empty())
            source_.fail("name", "the service has no call: add a table such as `[calls.classify]`");
        Service service{written.at("name")};
        for (const auto& [key, value] : written.items()) {
            if (key != "calls" && key != "parts") service.settings[key] = source_.with_parts(value, key);
        }
        fill_fields(service);
        check_route(service.settings, "");
        for (const Json& route : member(service.settings, "unanswered")) check_route(route, "unanswered.");
        service.settings["line"] = source_.line_of("name");
        service.settings.emplace("rpcs", Json::array());
        for (const auto& [method, table] : written.at("calls").items()) {
            const std::string path = "calls." + method;
            try {
                add_call(service, method, table, path);
            } catch (const AnnotationError& error) {
                throw Error("{}: {}", error.problem().place.text(), error.what());
            } catch (const Error& error) {
                if (std::string_view(error.what()).starts_with(source_.file() + ":")) throw;
                // What works out a call's answers knows nothing of the file.
                source_.fail(path, error.what());
            } catch (const Json::exception& error) {
                source_.fail(path,
                             fmt::format("`{}` has a value of the wrong type, or lacks one ({}): see the manual's "
                                         "page on the catalogue",
                                         path, error.what()));
            }
        }
        return service;
    }

private:
    void fill_fields(Service& service) const {
        const Json& settings = service.settings;
        service.modules = texts_member(settings, "modules");
        service.is_googles = member(settings, "protobuf") == true;
        service.medium = text_member(settings, "medium");
        service.host = text_member(settings, "host");
        service.named = text_member(settings, "named");
        service.made_by = text_member(settings, "made_by");
        service.general_methods = texts_member(settings, "general_methods");
        if (!std::ranges::all_of(member(settings, "other_packages"), &Json::is_string))
            source_.fail("other_packages", "each module needs the name of a package");
        const Json& preload = member(settings, "preload");
        for (const auto& [module, later] : preload.items()) {
            if (!later.is_array() || !std::all_of(later.begin(), later.end(), std::mem_fn(&Json::is_string)))
                source_.fail("preload", fmt::format("`{}` must be a list of modules, which may be empty", module));
            service.preload[module] = texts_member(preload, module);
        }
    }

    void check_name(const std::string& name) const {
        if (name.empty())
            source_.fail("name", R"(the service has no name: add a first line such as `name = "tagger"`)");
        if (contains(name, " ") ||
            is_one_of(first_part(name), {kProjectService, "user", "stub", "real", "detour", "outage"}))
            source_.fail("name",
                         fmt::format("a service can't be called `{}`: choose another name, without spaces", name));
    }

    void add_call(Service& service, const std::string& method, const Json& table, const std::string& path) {
        source_.check_table(table, path, kCallKeys);
        if (contains_any(method, {" ", "."}))
            source_.fail(path, "a call's name can't hold a space or a dot: rename it");
        ServiceCall call{service.name + "." + method, method, text_member(table, "feature")};
        call.question = call.name;
        Json& settings = call.settings = {{"file", source_.file()}, {"line", source_.line_of(path)}};
        for (const std::string key : {"open", "ranges", "failure"}) settings[key] = member(service.settings, key);
        for (const auto& [key, value] : table.items()) {
            settings[key] = key == "answer" ? source_.constraint(value, path + ".answer")
                                            : source_.with_parts(value, fmt::format("{}.{}", path, key));
        }
        call.is_googles = service.is_googles;
        call.function = text_member(settings, "function");
        call.path = text_member(settings, "path");
        call.aliases = texts_member(settings, "aliases");
        call.tasks = texts_member(settings, "tasks");
        if (settings.contains("reply")) {
            settings["answer"] = settings.at("reply");
            settings["answer"]["kind"] = "reply";
            settings["steps"] = Json::array({{{"do", "reply"}}});
        }
        if (!settings.contains("answer"))
            source_.fail(path, fmt::format("`{}` has no `answer`: give the constraint that its answers meet", path));
        add_vocabulary(call, service);
        const Json facts = facts_of(settings.at("answer"), Json::object());
        settings["has_facts"] = !facts.empty();
        settings["facts"] = facts;
        settle_answers(call, facts);
        if (is_own_) try_steps(call, path + ".steps");
        if (!settings.at("failure").is_null())
            call.answers = make_domain(Union{{call.answers, make_domain(Choice{{{nullptr, "an error"}}, {}})}, true});
        add_rpc(service, call, path);
        service.calls.push_back(std::move(call));
    }

    /// Gives the call a route. Google's calls need none, since their files list the gRPC methods.
    void add_rpc(Service& service, const ServiceCall& call, const std::string& path) const {
        if (call.is_googles) return;
        const auto has_key = [&](const char* key) { return call.settings.contains(key); };
        if (std::ranges::none_of(std::array{"function", "path", "header", "tasks", "adapter"}, has_key)) {
            source_.fail(path, fmt::format(R"(nothing leads to `{}`: add `path = "/v1/..."` for an HTTP endpoint, or )"
                                           R"(`function = "module.name"`)",
                                           path));
        }
        if (has_key("function") && !contains(call.function, "."))
            source_.fail(path + ".function", R"(`function` needs its module too: write "module.name")");
        check_route(call.settings, path + ".");
        Json rpc{{"method", call.name}, {"call", call.method}, {"input", Json::array({""})}};
        for (const char* key :
             {"function", "verb", "path", "header", "body", "body_has", "raw_body", "media", "input", "limit", "each",
              "varies", "tasks", "aliases", "supplied", "adapter", "framing", "streams_at"}) {
            if (has_key(key)) rpc[key] = call.settings.at(key);
        }
        if (has_key("unmodelled")) rpc["unanswered"] = call.settings.at("unmodelled");
        rpc["is_chat"] = has_key("reply");
        service.settings["rpcs"].push_back(std::move(rpc));
    }

    /// A mistake in these would only show as a request that is never answered.
    void check_route(const Json& table, const std::string& prefix) const {
        const std::vector<std::string> verbs{"GET", "POST", "PUT", "PATCH", "DELETE"};
        if (const std::string verb = text_member(table, "verb"); table.contains("verb") && !has(verbs, verb))
            source_.fail(prefix + "verb",
                         fmt::format("there is no verb `{}`: {}", verb, advice_among(ascii_upper(verb), verbs)));
        if (table.contains("header") && table.at("header").size() != 2)
            source_.fail(prefix + "header", R"(`header` needs a name and a value: write ["x-action", "classify"])");
        for (const Json& entry : member(table, "body_has")) {
            if (!entry.is_string() || !entry.get<std::string>().starts_with('/'))
                source_.fail(prefix + "body_has", R"(`body_has` needs JSON pointers: write ["/text", "/url|/image"])");
        }
    }

    void add_vocabulary(ServiceCall& call, const Service& service) {
        std::vector<Json> uses;
        collect_words(call.settings.at("answer"), uses);
        if (uses.empty()) return;
        const Json& words = uses[0];
        const std::string name = words.at("vocabulary");
        for (const Json& other : uses) {
            if (other.at("vocabulary") == name) continue;
            throw Error("{}:{}: a call can have only one vocabulary: list this one's words as `labels`", source_.file(),
                        to_text(other.at("line")));
        }
        const Json& description = member(member(service.settings, "vocabularies"), name);
        if (description.is_null()) {
            throw Error("{}:{}: there is no vocabulary `{}`: add the table `[vocabularies.{}]`", source_.file(),
                        to_text(words.at("line")), name, name);
        }
        source_.check_table(description, "vocabularies." + name, kVocabularyKeys);
        call.vocabulary_source = {name, text_member(description, "file"), text_member(description, "host"),
                                  text_member(description, "address")};
        if (!vocabularies_.contains(name)) vocabularies_[name] = load_vocabulary(description, "vocabularies." + name);
        call.vocabulary = vocabularies_.at(name);
    }

    [[nodiscard]] std::shared_ptr<const Vocabulary> load_vocabulary(const Json& description,
                                                                    const std::string& path) const {
        const bool is_closed = member(description, "closed") == true;
        for (const fs::path& folder : folders_) {
            const fs::path file = folder / text_member(description, "file");
            if (!is_file(file)) continue;
            const bool has_lines = member_or(description, "lines", is_own_);
            return std::make_shared<Vocabulary>(has_lines ? read_label_lines(file) : read_vocabulary(file), false,
                                                is_closed);
        }
        std::vector<Vocabulary::Entry> sample;
        for (const Json& word : member(description, "sample")) sample.push_back({word, ""});
        if (sample.empty()) {
            source_.fail(path, fmt::format("the file `{}` is missing: put it beside this one, with a label a line",
                                           text_member(description, "file")));
        }
        return std::make_shared<Vocabulary>(std::move(sample), true, is_closed);
    }

    /// So that a wrong step is reported here, and not in the middle of a run.
    void try_steps(const ServiceCall& call, const std::string& path) const {
        constexpr std::size_t kTrials = 20;
        for (const Json& step : member(call.settings, "steps")) {
            if (!has(step_names(), text_member(step, "do")))
                source_.fail(path, fmt::format("there is no step `{}`: {}", text_member(step, "do"),
                                               advice_among(text_member(step, "do"), step_names())));
        }
        const Json request = Json::object();
        try {
            for (const Value& value : first_values(*call.answers, kTrials))
                assemble_answer(mark_origins(*call.answers, value, {1}, {}), {call, request});
        } catch (const InvalidArgument&) {  // NOLINT(bugprone-empty-catch): a step may refuse the empty request
        } catch (const Json::exception& error) {
            source_.fail(path, fmt::format("a step doesn't fit the answer ({}): check its fields", error.what()));
        }
    }

    CatalogueSource source_;
    const Folders& folders_;
    bool is_own_;
    std::map<std::string, std::shared_ptr<const Vocabulary>> vocabularies_;
};

}  // namespace

Service read_service(std::string_view text, const std::string& file, const Folders& vocabulary_folders) {
    return ServiceReader(text, file, vocabulary_folders, false).read();
}

Service read_own_service(const fs::path& file, Folders vocabulary_folders) {
    const std::optional<std::string> text = read_file(file);
    if (!text) throw Error("the catalogue {} can't be read: check that it is a file", file.string());
    vocabulary_folders.insert(vocabulary_folders.begin(), file.parent_path());
    return ServiceReader(*text, file.string(), vocabulary_folders, true).read();
}

Service annotated_service(const std::vector<std::string>& functions) {
    Service service{
        .name = std::string(kProjectService), .modules = {"mlassay.an.service"}, .settings = {{"rpcs", Json::array()}}};
    for (const std::string& function : functions) {
        ServiceCall call{service.name + "." + function, function};
        call.question = call.name;
        call.settings = {{"answer", {{"asked", "/answer"}}}, {"has_facts", true}};
        settle_answers(call, Json::array({nullptr}));
        service.settings["rpcs"].push_back(
            {{"method", call.name}, {"call", function}, {"input", Json::array({"/arguments"})}});
        service.calls.push_back(std::move(call));
    }
    return service;
}

}  // namespace mlassay
