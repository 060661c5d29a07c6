#include "subject/settings.h"

#include <fmt/ranges.h>

#include <array>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "base/toml.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

constexpr std::string_view kFile = "pyproject.toml";

std::uint64_t whole(const Json& value, std::uint64_t least, std::uint64_t most = UINT64_MAX) {
    const bool is_natural = value.is_number_unsigned() || (value.is_number_integer() && value >= 0);
    if (is_natural && value.get<std::uint64_t>() >= least && value.get<std::uint64_t>() <= most) return value;
    throw most == UINT64_MAX ? Error("a whole number, {} or more", least)
                             : Error("a whole number from {} to {}", least, most);
}

double seconds(const Json& value) {
    if (!value.is_number() || !std::isfinite(value.get<double>()) || value <= 0)
        throw Error("a number of seconds above 0");
    return value;
}

/// The number or truth value that was typed, or else the text.
Json as_typed(const std::string& typed) {
    Json parsed = Json::parse(typed.starts_with('.') ? "0" + typed : typed, nullptr, false);
    return parsed.is_number() || parsed.is_boolean() ? std::move(parsed) : Json(typed);
}

std::string path_text(const Json& value) {
    if (!value.is_string() || value.get<std::string>().empty()) throw Error("a path");
    const std::string text = value;
    return text.starts_with("~/") ? environment_variable("HOME") + text.substr(1) : text;
}

std::string one_of(const Json& value, const std::vector<std::string>& choices) {
    if (!value.is_string() || !has(choices, value.get<std::string>())) throw Error("{}", fmt::join(choices, " or "));
    return value;
}

void set_python(Settings& settings, const Json& value, const fs::path& folder) {
    const std::string text = path_text(value);
    settings.python =
        contains(text, "/") || is_folder(folder / text) ? (folder / text).lexically_normal().string() : text;
}

void set_output(Settings& settings, const Json& value, const fs::path& folder) {
    settings.output = folder / path_text(value);
    if (is_folder(settings.output)) throw Error("a file, not a folder");
    if (is_source_file(settings.output.native())) throw Error("a file for the report, which would overwrite source");
}

void set_data(Settings& settings, const Json& value, const fs::path& folder) {
    settings.data = folder / path_text(value);
    if (!is_folder(settings.data)) throw Error("a folder that exists");
}

void set_offline(Settings& settings, const Json& value, const fs::path& /*folder*/) {
    if (!value.is_boolean()) throw Error("true or false");
    settings.offline = value;
}

void set_fixture(Settings& settings, const Json& value, const fs::path& folder) {
    const std::string text = value.is_string() ? path_text(value) : "";
    const std::size_t separator = std::min(text.find("::"), text.size());
    settings.fixture_file = fs::weakly_canonical(folder / text.substr(0, separator));
    settings.fixture_function = text.substr(std::min(separator + 2, text.size()));
    if (!is_file(settings.fixture_file) || !is_python_file(settings.fixture_file.native()))
        throw Error("a Python file that exists, or file.py::function");
}

fs::path existing(const Json& value, const fs::path& folder, bool may_be_folder) {
    fs::path path = fs::weakly_canonical(folder / path_text(value));
    if (is_file(path) || (may_be_folder && is_folder(path))) return path;
    throw Error("a {} that exists", may_be_folder ? "folder or file" : "file");
}

void set_recall(Settings& settings, const Json& value, const fs::path& /*folder*/) {
    if (!value.is_number() || value <= 0 || value > 1) throw Error("a share above 0, up to 1");
    settings.recall = value;
}

void set_shard(Settings& settings, const Json& value, const fs::path& /*folder*/) {
    constexpr std::size_t kMostShards = 10'000;
    const auto number = [](const std::string& text) {
        std::size_t read = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), read);
        return error == std::errc() && end == text.data() + text.size() ? read : 0;
    };
    const std::vector<std::string> parts = split(value.is_string() ? value.get<std::string>() : "", '/');
    settings.shard = parts.size() == 2 ? number(parts[0]) : 0;
    settings.shards = parts.size() == 2 ? number(parts[1]) : 0;
    if (settings.shard < 1 || settings.shard > settings.shards || settings.shards > kMostShards)
        throw Error("I/N, such as 2/4, with I from 1 to N and N up to {}", kMostShards);
}

void set_limit(SizeLimits& limits, const std::string& name, const Json& value) {
    std::vector<std::string_view> names;
    for (const auto field : SizeLimits::kAll) {
        SizeLimit& limit = limits.*field;
        names.push_back(limit.name);
        if (limit.name != name) continue;
        const double wanted = value.is_number() ? value.get<double>() : 0;
        const bool is_count = limit.scale == 1;
        if (!(wanted * limit.scale >= 1 && wanted <= limit.most) || (is_count && wanted != std::floor(wanted)))
            throw Error("a {}number of {} for `{}`, above 0 and up to {}", is_count ? "whole " : "", limit.unit, name,
                        limit.most);
        limit.value = wanted;
        return;
    }
    throw Error("NAME=VALUE, where NAME is one of {}", fmt::join(names, ", "));
}

/// From `NAME=VALUE`, or from a table.
void set_limits(Settings& settings, const Json& value, const fs::path& /*folder*/) {
    if (value.is_object()) {
        for (const auto& [name, amount] : value.items()) set_limit(settings.limits, name, amount);
        return;
    }
    const std::vector<std::string> parts = split(value.is_string() ? value.get<std::string>() : "", '=');
    const bool is_pair = parts.size() == 2;
    set_limit(settings.limits, is_pair ? parts[0] : "", is_pair ? as_typed(parts[1]) : Json());
}

using Folder = const fs::path&;

constexpr std::array<Option, 24> kOptions{{
    {"python", "PATH",
     "The interpreter to run the code in (default: the active environment, the project's own, or python3)", false,
     set_python},
    {"cases", "N", "Cases per target, shrinking not counted (default: 100)", true,
     [](Settings& settings, const Json& value, Folder) { settings.cases = whole(value, 1, 1'000'000'000); }},
    {"time", "SECONDS", "Budget for the whole run, shared among the targets", true,
     [](Settings& settings, const Json& value, Folder) { settings.time = seconds(value); }},
    {"case-time", "SECONDS", "When to stop a case that has no an.timeout (default: 30)", false,
     [](Settings& settings, const Json& value, Folder) { settings.case_time = seconds(value); }},
    {"memory", "MB", "Memory that a case may hold (default: 4096)", false,
     [](Settings& settings, const Json& value, Folder) { settings.memory = whole(value, 1, 1'000'000'000); }},
    {"limit", "NAME=VALUE",
     "Change a size limit: source, file, message or output (MB), picture (megapixels), depth or elements; repeatable",
     false, set_limits, true},
    {"seed", "N", "The same seed and --cases give the same findings (default: 0)", true,
     [](Settings& settings, const Json& value, Folder) { settings.seed = whole(value, 0); }},
    {"meta-device", "on|off", "Whether most cases of a large PyTorch model check only its shapes (default: on)", true,
     [](Settings& settings, const Json& value, Folder) {
         settings.uses_meta_device = one_of(value, {"on", "off"}) == "on";
     }},
    {"model-checks", "on|off", "Whether models get the checks that compare several runs (default: on)", true,
     [](Settings& settings, const Json& value, Folder) {
         settings.checks_models = one_of(value, {"on", "off"}) == "on";
     }},
    {"jobs", "N", "Workers (default: one per processor, up to 8)", true,
     [](Settings& settings, const Json& value, Folder) { settings.jobs = whole(value, 1, 1024); }},
    {"shard", "I/N", "Test only the I-th of N shares of the targets; `mlassay merge` joins the JSON reports", true,
     set_shard},
    {"baseline", "FILE", "Known findings, which are counted but fail nothing", true,
     [](Settings& settings, const Json& value, Folder folder) { settings.baseline = folder / path_text(value); }},
    {"format", "FORMAT", "Of the report: text (the default) or json; for findings also sarif, junit, github or html",
     false,
     [](Settings& settings, const Json& value, Folder) {
         settings.format = one_of(value, {"text", "json", "sarif", "junit", "github", "html"});
     }},
    {"output", "FILE", "Where the report goes (default: standard output)", false, set_output},
    {"answers", "WHO",
     "Who answers ML calls on realistic inputs: solved (nobody; the default), stand-in, recorded or live", true,
     [](Settings& settings, const Json& value, Folder) {
         settings.answers = one_of(value, {"solved", "stand-in", "recorded", "live"});
     }},
    {"media", "DIR", "Your own labelled inputs: DIR/<label>/*, or a CSV or JSON Lines file; repeatable", true,
     [](Settings& settings, const Json& value, Folder folder) {
         settings.media.push_back(existing(value, folder, true));
     },
     true},
    {"recordings", "FILE", "A service's answers, as JSON Lines; repeatable", true,
     [](Settings& settings, const Json& value, Folder folder) {
         settings.recordings.push_back(existing(value, folder, false));
     },
     true},
    {"inputs", "N", "Realistic inputs per target, shared among its clauses (default: 100)", true,
     [](Settings& settings, const Json& value, Folder) { settings.inputs = whole(value, 1, 100'000); }},
    {"recall", "R", "The least share of a clause's inputs that must take its branch (default: 0.75)", true, set_recall},
    {"max-calls", "N", "The most paid calls that a run may make (default: 1000)", true,
     [](Settings& settings, const Json& value, Folder) { settings.max_calls = whole(value, 0); }},
    {"catalogue", "FILE", "A service of your own, in the catalogue's format; repeatable", false,
     [](Settings& settings, const Json& value, Folder folder) {
         settings.catalogues.push_back(existing(value, folder, false));
     },
     true},
    {"data", "DIR", "A folder of label vocabularies", false, set_data},
    {"fixture", "FILE[::NAME]", "Python code of your own that runs before a target is imported", false, set_fixture},
    {"offline", "", "Use no network at all", false, set_offline},
}};

void apply(const Option& option, Settings& settings, const Json& value, const fs::path& folder,
           const std::string& spelling) {
    try {
        for (const Json& one : option.is_repeatable&& value.is_array() ? value : Json::array({value}))
            option.apply(settings, one, folder);
    } catch (const Error& expected) {
        throw Error("{} must be {}, not {}", spelling, expected.what(), to_text(value));
    }
}

void read_project_file(const fs::path& root, Settings& settings, std::vector<Problem>& problems) {
    const std::string text = read_file(root / kFile).value_or("");
    if (text.empty()) return;
    const TomlDocument document = parse_toml(text, std::string(kFile));
    const Json& table = member(member(document.content, "tool"), "mlassay");
    if (table.is_null()) return;
    if (!table.is_object())
        throw Error("{}:{}: `tool.mlassay` must be a table: write [tool.mlassay]", kFile,
                    document.lines.at("tool.mlassay"));
    std::vector<std::string> names;
    names.reserve(kOptions.size());
    for (const Option& option : kOptions) names.emplace_back(option.name);
    for (const auto& [key, value] : table.items()) {
        const Place place{std::string(kFile), document.lines.at("tool.mlassay." + key)};
        const std::string name = key == "limits" ? "limit" : replace_all(key, "_", "-");
        const auto* option = std::ranges::find(kOptions, name, &Option::name);
        if (option != kOptions.end()) {
            apply(*option, settings, value, root, fmt::format("{}: `{}`", place.text(), key));
            continue;
        }
        const std::string guess = nearest(key, names);
        const std::string remedy = guess.empty() ? fmt::format("remove it, or use one of {}", fmt::join(names, ", "))
                                                 : fmt::format("did you mean `{}`?", guess);
        problems.push_back({place, fmt::format("there is no setting `{}`: {}", key, remedy), Severity::error,
                            Problem::Topic::setting});
    }
}

}  // namespace

std::span<const Option> options() { return kOptions; }

std::vector<std::string> changed_limits(const SizeLimits& limits) {
    std::vector<std::string> changed;
    for (const auto field : SizeLimits::kAll) {
        const SizeLimit& limit = limits.*field;
        if (limit.value != (SizeLimits().*field).value)
            changed.push_back(fmt::format("{}={}", limit.name, limit.value));
    }
    return changed;
}

Settings read_settings(const fs::path& root, const CommandLineOptions& command_line, std::vector<Problem>& problems) {
    Settings settings;
    read_project_file(root, settings, problems);
    for (const auto& [name, typed] : command_line) {
        const Option& option = *std::ranges::find(kOptions, name, &Option::name);
        const bool is_text = !is_one_of(option.placeholder, {"", "N", "R", "SECONDS", "MB"});
        apply(option, settings, is_text ? Json(typed) : as_typed(typed), fs::current_path(), "--" + name);
    }
    return settings;
}

}  // namespace mlassay
