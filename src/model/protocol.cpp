#include "model/protocol.h"

#include <array>

#include "model/stub_counts.h"

namespace mlassay {
namespace {

constexpr std::array<std::string_view, 3> kModeNames{"plain", "probed", "tracked"};
constexpr std::array<std::string_view, 3> kFormNames{"function", "module", "library"};
constexpr std::array<std::string_view, 4> kDeviceNames{"", "cpu", "meta", "shapes"};

Json module_message(const Module& module) {
    return {{"file", module.file}, {"name", module.name}, {"search_path", module.search_path}};
}

Json class_message(const Collaborator& one) {
    return {{"module", module_message(one.module)}, {"class", one.class_name}};
}

Json world_message(const WorldRequest& world, const Target& target) {
    Json message{{"medium", world.medium}, {"guesses", world.guesses}, {"collaborators", Json::object()}};
    for (const Collaborator& one : target.collaborators)
        message["collaborators"][one.method].push_back(class_message(one));
    for (const Collaborator& one : target.implementations) message["implementations"].push_back(class_message(one));
    for (const auto& [parameter, one] : target.parsed) {
        message["parsed"][parameter] = {{"rpc", one.call},        {"request", one.request}, {"is_plain", one.is_plain},
                                        {"adapter", one.adapter}, {"client", one.client},   {"method", one.method}};
    }
    return message;
}

}  // namespace

Json as_message(const LoadRequest& request) {
    const Target& target = request.target;
    Json annotation_modules = Json::array();
    for (const Module& module : target.annotation_modules) annotation_modules.push_back(module_message(module));
    Json supplied = Json::array();
    for (const Obstacle& one : request.supplied) supplied.push_back({{"kind", name_of(one.kind)}, {"key", one.key}});
    Json message{{"op", "load"},
                 {"kind", request.purpose == Purpose::discovery ? "discovery"
                          : request.purpose == Purpose::root    ? "root"
                                                                : kFormNames.at(static_cast<std::size_t>(target.form))},
                 {"module", module_message(target.module)},
                 {"name", target.qualified_name},
                 {"decorator_lines", {target.first_line, target.line}},
                 {"annotation_modules", std::move(annotation_modules)},
                 {"mode", kModeNames.at(static_cast<std::size_t>(request.mode))},
                 {"folder", request.folder},
                 {"world", request.world ? world_message(*request.world, target) : Json()},
                 {"stub_counts", kStubCounts},
                 {"fixture", request.fixture},
                 {"edit", request.edit},
                 {"counted", request.counted},
                 {"supplied", std::move(supplied)},
                 {"deepest", request.deepest},
                 {"is_network", target.is_network()},
                 {"cuts_training", request.cuts_training},
                 {"only_definitions", request.only_definitions},
                 {"wants_options", request.wants_options},
                 {"runs_networks", request.runs_networks}};
    message.update(request.sandbox);
    return message;
}

Json as_message(const CaseRequest& request) {
    return {{"op", "run"},
            {"input", request.input},
            {"seed", request.seed},
            {"sample", request.sample},
            {"watch", request.watch ? Json{{"file", request.watch->file}, {"line", request.watch->line}} : Json()},
            {"device", kDeviceNames.at(static_cast<std::size_t>(request.device))},
            {"learning", request.learning ? Json{{"most_weights", request.learning->most_weights},
                                                 {"records", request.learning->records}}
                                          : Json()},
            {"timed", request.is_timed},
            {"variation", request.variation},
            {"checks", request.checks ? Json(*request.checks) : Json()}};
}

Json as_message(const BatchRequest& request) {
    Json cases = Json::array();
    for (const auto& [input, seed] : request.cases) {
        Json& one = cases.emplace_back(Json::object());
        one["seed"] = seed;
        one["input"] = input;
    }
    return {{"op", "batch"},
            {"cases", std::move(cases)},
            {"random", request.seeds_each},
            {"usual", as_message(CaseRequest{})}};
}

Json as_message(const TryRequest& request) {
    return {{"op", "try"},
            {"condition", request.condition},
            {"variable", request.variable},
            {"candidates", request.candidates}};
}

Json as_message(const MatchRequest& request) {
    return {{"op", "match"},
            {"condition", request.condition},
            {"candidates", request.candidates},
            {"how", request.how},
            {"constants", request.constants}};
}

Json as_message(const CluesRequest& /*request*/) { return {{"op", "clues"}}; }

Json as_message(const SurveyRequest& request) {
    Json files = Json::array();
    for (const auto& [file, is_test] : request.files) files.push_back({{"file", file}, {"is_test", is_test}});
    return {
        {"op", "survey"}, {"files", std::move(files)}, {"settings", request.settings_files}, {"names", request.names}};
}

Json as_message(const RootRequest& request) {
    const Root& root = request.root;
    return {{"op", "root"},
            {"kind", root.kind},
            {"file", root.module.file},
            {"module", module_message(root.module)},
            {"line", root.line},
            {"name", root.name},
            {"most_weights", request.most_weights}};
}

Json as_message(const SpellRequest& request) {
    return {{"op", "spell"},
            {"input", request.input},
            {"seed", request.seed},
            {"kind", request.kind},
            {"line", request.line},
            {"is_random", request.is_random},
            {"may_refuse", request.may_refuse},
            {"timeout", request.timeout}};
}

Json as_message(const OutlineRequest& request) { return {{"op", "outline"}, {"path", request.path}}; }

Json as_message(const ClausesRequest& request) { return {{"op", "clauses"}, {"path", request.path}}; }

Json as_message(const ComparisonRequest& request) {
    return {{"op", "comparison"}, {"path", request.path}, {"line", request.line}, {"column", request.column}};
}

Json as_message(const EnvironmentRequest& request) { return {{"op", "environment"}, {"variables", request.variables}}; }

}  // namespace mlassay
