#include "commands/exhibits.h"

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/sha256.h"
#include "base/text.h"
#include "media/formats.h"
#include "media/picture.h"
#include "media/sound.h"
#include "report/line_hashes.h"
#include "report/markup.h"
#include "source/file_names.h"
#include "source/source.h"

namespace mlassay {
namespace {

constexpr int kLongestSide = 240;
constexpr std::size_t kLargestWholeFile = 400'000;
constexpr std::uint32_t kSoundRate = 16'000;
constexpr std::size_t kSoundSeconds = 10;
constexpr std::size_t kLargestPreviews = 40'000'000;

std::string source_of(const fs::path& file) {
    return encode_utf8(decode_utf8(fmt::format("{}", fmt::join(Source::read(file).lines(), "\n"))));
}

std::string smaller(const std::string& bytes, const Format& format) {
    if (format.medium == Medium::picture && is_one_of(format.extension, {".jpg", ".png", ".gif", ".bmp"})) {
        const Picture picture = decode_picture(bytes);
        const int longest = std::max({picture.width, picture.height, kLongestSide});
        const auto side = [&](int length) {
            return std::max(static_cast<int>(1LL * length * kLongestSide / longest), 1);
        };
        return data_address("image/jpeg", picture.scaled(side(picture.width), side(picture.height)).as_jpeg());
    }
    std::optional<Sound> sound = format.extension == ".wav" ? decode_wav(bytes) : std::nullopt;
    if (!sound) return "";
    sound->samples.resize(std::min(sound->samples.size(), kSoundSeconds * sound->rate));
    return data_address("audio/wav", (sound->rate > kSoundRate ? sound->resampled(kSoundRate) : *sound).as_wav());
}

std::string preview_of(const fs::path& file) {
    std::error_code error;
    if (!is_file(file) || fs::file_size(file, error) > SizeLimits().file.amount()) return "";
    const std::string bytes = read_file(file).value_or("");
    try {
        const Format format = check_format(bytes);
        std::string preview = smaller(bytes, format);
        if (!preview.empty() || bytes.size() > kLargestWholeFile) return preview;
        return data_address((format.medium == Medium::sound ? "audio/" : "image/") + format.extension.substr(1), bytes);
    } catch (const Error&) {
        return "";  // the report shows its name
    }
}

}  // namespace

void add_files(const fs::path& root, Results& results) {
    std::set<std::string> files;
    std::map<std::string, std::set<int>> lines_with_findings;
    for (const Finding& finding : results.findings) {
        files.insert(finding.frame.place.file);
        lines_with_findings[finding.frame.place.file].insert(std::max(finding.frame.place.line, 1));
    }
    for (const Branch& branch : results.coverage) files.insert(branch.place.file);
    for (const TargetResult& target : results.targets) {
        if (target.status == Status::tested) files.insert(target.place.file);
        for (const ClauseAccuracy& clause : target.accuracy) files.insert(clause.place.file);
    }
    for (const std::string& file : files) {
        if (file.starts_with("../")) continue;
        SourceFile& source = results.files[file] = {sha256(source_of(root / file)), {}};
        if (!lines_with_findings.contains(file) || is_notebook(file)) continue;
        const std::vector<std::string> hashes = github_line_hashes(Source::read(root / file).bytes());
        for (const int line : lines_with_findings.at(file)) {
            if (std::cmp_less_equal(line, hashes.size()))
                source.line_hashes[line] = hashes[static_cast<std::size_t>(line - 1)];
        }
    }
}

void add_source(const fs::path& root, Results& results) {
    for (auto& [name, file] : results.files) {
        if (file.text || !is_file(root / name)) continue;
        if (std::string text = source_of(root / name); sha256(text) == file.sha256) file.text = std::move(text);
    }
}

void add_previews(Results& results) {
    std::vector<TriedInput*> inputs;
    for (TargetResult& target : results.targets) {
        for (ClauseAccuracy& clause : target.accuracy) {
            for (TriedInput& input : clause.inputs) inputs.push_back(&input);
        }
    }
    std::ranges::stable_partition(inputs, [](const TriedInput* input) { return input->was_meant != input->was_taken; });
    std::size_t size = 0;
    for (TriedInput* input : inputs) {
        if (input->preview.empty() && !input->file.empty() && size < kLargestPreviews)
            input->preview = preview_of(input->file);
        size += input->preview.size();
    }
}

void add_scores(TargetOutcome& outcome) {
    const auto threshold_of = [](const Goal& goal) {
        const Json& constants = member(goal.comparison, "constants");
        const bool has_one = goal.task == "sentiment" && !constants.empty() && constants.front().is_number();
        return has_one ? std::optional(constants.front().get<double>()) : std::nullopt;
    };
    for (ClauseAccuracy& clause : outcome.result.accuracy) {
        const auto own = std::ranges::find_if(
            outcome.goals, [&](const Goal& goal) { return goal.spot.place == clause.place && threshold_of(goal); });
        if (own == outcome.goals.end()) continue;
        clause.thresholds = {*threshold_of(*own)};
        clause.holds_above = text_member(own->comparison, "form").starts_with('>');
        for (TriedInput& input : clause.inputs) {
            if (input.compared.contains(clause.place)) input.score = input.compared.at(clause.place);
        }
        // The later clauses of the decision belong in the plot if they look at the same number.
        for (const Goal& goal : outcome.goals) {
            std::set<bool> agreement;
            for (const TriedInput& input : clause.inputs) {
                if (input.compared.contains(goal.spot.place))
                    agreement.insert(input.score == input.compared.at(goal.spot.place));
            }
            if (agreement == std::set{true} && goal.spot.place != clause.place && threshold_of(goal))
                clause.thresholds.push_back(*threshold_of(goal));
        }
    }
}

}  // namespace mlassay
