#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/json.h"
#include "base/size_limits.h"
#include "model/place.h"

namespace mlassay {

struct Settings {
    fs::path executable;  // mlassay's own
    std::string python;
    std::size_t cases = 100;
    std::optional<double> time;
    double case_time = 30;
    std::size_t memory = 4096;  // megabytes
    SizeLimits limits;
    std::uint64_t seed = 0;
    bool uses_meta_device = true;
    bool checks_models = true;
    std::size_t jobs = 0;  // one per processor
    std::string format = "text";
    fs::path output;
    fs::path data;
    std::vector<fs::path> catalogues;
    std::string answers = "solved";
    std::vector<fs::path> media;
    std::vector<fs::path> recordings;
    std::size_t inputs = 100;
    double recall = 0.75;
    std::size_t max_calls = 1000;
    fs::path fixture_file;
    std::string fixture_function;
    bool offline = false;
    std::size_t shard = 0;  // from 1, or none
    std::size_t shards = 1;
    fs::path baseline;
};

/// A setting that can stand on the command line, as `--name`, or in `[tool.mlassay]`.
struct Option {
    std::string_view name;
    std::string_view placeholder;  // empty for a flag
    std::string_view help;
    bool only_for_test;
    /// Relative paths start from `folder`. Throws `Error`, with what the value should be.
    void (*apply)(Settings& settings, const Json& value, const fs::path& folder);
    bool is_repeatable = false;  // it takes a list too, and each value adds to the others
};

std::span<const Option> options();

/// Those that are not at their defaults, each as `--limit` takes it.
std::vector<std::string> changed_limits(const SizeLimits& limits);

/// By option name, as they were typed.
using CommandLineOptions = std::multimap<std::string, std::string>;

/// From the project's `pyproject.toml`, then the command line. An unknown key is added to `problems`,
/// and a wrong value throws `Error`.
Settings read_settings(const fs::path& root, const CommandLineOptions& command_line, std::vector<Problem>& problems);

}  // namespace mlassay
