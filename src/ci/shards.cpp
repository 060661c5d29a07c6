#include "ci/shards.h"

#include <fmt/ranges.h>

#include <numeric>

#include "base/error.h"
#include "base/sha256.h"
#include "base/text.h"
#include "examine/causes.h"
#include "examine/census_taking.h"
#include "examine/merging.h"
#include "report/json_reader.h"
#include "source/source.h"

namespace mlassay {
namespace {

/// Paths, --jobs and --time may differ between the machines of one run.
Json identity_of(const Workspace& workspace, const std::vector<Listing>& listings, const std::string& version) {
    constexpr std::size_t kDigits = 12;
    const Settings& settings = workspace.settings();
    std::string names;
    for (const Listing& listing : listings) names += listing.result.name + (listing.target ? "+" : "-");
    std::string source;
    for (const auto& [file, outline] : workspace.index().outlines()) {
        source += file;
        if (outline.unreadable) continue;  // it may be too large to hold
        source += sha256(Source::read(workspace.index().root() / file).text());
    }
    return {{"version", version},
            {"--seed", settings.seed},
            {"--cases", settings.cases},
            {"--answers", settings.answers},
            {"--inputs", settings.inputs},
            {"--recall", settings.recall},
            {"source", sha256(source).substr(0, kDigits)},
            {"targets", sha256(names).substr(0, kDigits)}};
}

/// For each listing, the first of those that it must stay with. A clause's accuracy is measured through only one of the
/// targets that reach it, and which one that is can be told only where they all run.
std::vector<std::size_t> leaders_of(const std::vector<Listing>& listings, bool measures_accuracy) {
    std::vector<std::size_t> leaders(listings.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    std::map<std::string, std::size_t> first_in_file;
    for (std::size_t i = 0; i < listings.size() && measures_accuracy; ++i) {
        if (!listings[i].target || listings[i].target->service_calls.empty()) continue;
        std::set<std::string> files{listings[i].target->module.file};
        for (const Probe& branch : listings[i].target->branches) files.insert(branch.file);
        for (const std::string& file : files) {
            const std::size_t own = leaders[i];
            const std::size_t other = leaders[first_in_file.emplace(file, i).first->second];
            if (own != other)
                std::ranges::replace(leaders, std::size_t{std::max(own, other)}, std::size_t{std::min(own, other)});
        }
    }
    return leaders;
}

/// From 1. Each group goes to the shard that has the fewest so far.
std::vector<std::size_t> shards_of(const std::vector<Listing>& listings, const Settings& settings) {
    const std::vector<std::size_t> leaders = leaders_of(listings, settings.answers != "solved");
    std::vector<std::size_t> loads(settings.shards);
    std::vector<std::size_t> sizes(listings.size());
    for (const std::size_t leader : leaders) ++sizes[leader];
    std::vector<std::size_t> shards;
    for (std::size_t i = 0; i < listings.size(); ++i) {
        const auto least = std::ranges::min_element(loads);
        shards.push_back(leaders[i] < i ? shards[leaders[i]] : static_cast<std::size_t>(least - loads.begin()) + 1);
        if (leaders[i] == i && listings[i].target) *least += sizes[i];
    }
    return shards;
}

void check_same_run(const std::string& file, const Results& shard, const std::string& first_file,
                    const Results& first) {
    std::vector<std::string> differences;
    if (shard.shard.count != first.shard.count)
        differences.push_back(fmt::format("it is one of {} shards, not {}", shard.shard.count, first.shard.count));
    for (const auto& [key, value] : first.identity.items()) {
        const Json& other = member(shard.identity, key);
        if (other == value) continue;
        differences.push_back(is_one_of(key, {"source", "targets"})
                                  ? "it tested other " + key
                                  : fmt::format("its {} is {}, not {}", key, to_text(other), to_text(value)));
    }
    if (!differences.empty())
        throw Error("{} is from another run than {}: {}", file, first_file, fmt::join(differences, "; "));
}

std::map<std::size_t, Results> read_shards(const std::vector<std::string>& files) {
    std::map<std::size_t, Results> shards;
    std::map<std::size_t, std::string> names;
    for (const std::string& file : files) {
        Results shard = read_report(file);
        unfold_causes(shard.findings);
        const Shard share = shard.shard;
        if (share.number < 1 || share.number > share.count)
            throw Error("{} is damaged: there is no shard {}/{}", file, share.number, share.count);
        if (!shards.empty()) check_same_run(file, shard, names.begin()->second, shards.begin()->second);
        if (!names.emplace(share.number, file).second) {
            throw Error("shard {}/{} is there twice, in {} and in {}: give each shard once", share.number, share.count,
                        names.at(share.number), file);
        }
        shards.emplace(share.number, std::move(shard));
    }
    return shards;
}

template <typename Item>
void add_new(std::vector<Item>& all, const std::vector<Item>& more) {
    for (const Item& item : more) {
        if (!has(all, item)) all.push_back(item);
    }
}

/// Takes them in the order of their targets, as one run does.
void join_findings(const std::map<std::size_t, Results>& shards, Results& whole) {
    std::map<std::string, std::size_t> positions;
    for (const TargetResult& target : whole.targets) positions[target.name] = target.position;
    const auto join = [&]<typename Item>(std::vector<Item> Results::* list) {
        std::vector<Item> all;
        for (const auto& [number, shard] : shards) std::ranges::copy(shard.*list, std::back_inserter(all));
        std::ranges::stable_sort(all, {}, [&](const Item& item) { return positions[item.target]; });
        return all;
    };
    for (const auto list : {&Results::findings, &Results::flaky, &Results::ignored, &Results::baselined}) {
        for (Finding& finding : join(list)) add_distinct(whole.*list, std::move(finding));
    }
    whole.coverage = join(&Results::coverage);
}

std::optional<Census> join_censuses(const std::map<std::size_t, Results>& shards) {
    Census whole;
    for (const auto& [number, shard] : shards) {
        if (!shard.census) return std::nullopt;
        std::ranges::copy(shard.census->models, std::back_inserter(whole.models));
        std::ranges::copy(shard.census->calls, std::back_inserter(whole.calls));
    }
    settle(whole);
    return whole;
}

void note_missing(const std::map<std::size_t, Results>& shards, Results& whole) {
    constexpr std::size_t kMostNamed = 20;
    const std::size_t count = shards.begin()->second.shard.count;
    std::vector<std::string> missing;
    for (std::size_t number = 1; number <= count && missing.size() < kMostNamed; ++number) {
        if (!shards.contains(number)) missing.push_back(fmt::format("{}/{}", number, count));
    }
    if (missing.empty()) return;
    whole.problems.push_back(
        {{"", 0},
         fmt::format("{} missing ({}), so this is not the whole run: give every shard's report",
                     count_of(count - shards.size(), "shard is", "shards are"), fmt::join(missing, ", ")),
         Severity::error,
         Problem::Topic::setting});
}

}  // namespace

void keep_own_share(const Workspace& workspace, std::vector<Listing>& listings, Results& results) {
    const Settings& settings = workspace.settings();
    results.identity = identity_of(workspace, listings, results.version);
    // The results already hold the files whose annotations could not be read.
    std::size_t position = 0;
    for (TargetResult& target : results.targets) target.position = position++;
    for (Listing& listing : listings) listing.result.position = position++;
    if (settings.shards == 1) return;
    if (settings.shard > 1) results.targets.clear();
    const auto is_testable = [](const Listing& listing) { return listing.target.has_value(); };
    const bool has_work = std::ranges::any_of(listings, is_testable);
    const std::vector<std::size_t> shards = shards_of(listings, settings);
    std::vector<Listing> own;
    for (std::size_t i = 0; i < listings.size(); ++i) {
        if (shards[i] == settings.shard) own.push_back(std::move(listings[i]));
    }
    listings = std::move(own);
    results.shard = {settings.shard, settings.shards, has_work && std::ranges::none_of(listings, is_testable)};
}

Results join_shards(const std::vector<std::string>& files) {
    std::map<std::size_t, Results> shards = read_shards(files);
    const Results& first = shards.begin()->second;
    Results whole{.seed = first.seed,
                  .identity = first.identity,
                  .project = first.project,
                  .repository_folder = first.repository_folder,
                  .census = join_censuses(shards),
                  .notebooks = first.notebooks};
    for (auto& [number, shard] : shards) {
        std::ranges::move(shard.targets, std::back_inserter(whole.targets));
        add_new(whole.problems, shard.problems);
        add_new(whole.notes, shard.notes);
        for (auto& [name, file] : shard.files) {
            const auto [known, is_new] = whole.files.try_emplace(name, file);
            if (!is_new) known->second.line_hashes.merge(file.line_hashes);
        }
        whole.seconds = std::max(whole.seconds, shard.seconds);
        whole.interrupted |= shard.interrupted;
    }
    std::ranges::stable_sort(whole.targets, {}, &TargetResult::position);
    // That was true only of the shard that said it.
    if (std::ranges::any_of(whole.targets, [](const TargetResult& target) { return !target.accuracy.empty(); }))
        std::erase_if(whole.notes,
                      [](const std::string& note) { return contains(note, "no realistic input was tried"); });
    join_findings(shards, whole);
    note_missing(shards, whole);
    settle(whole);
    return whole;
}

}  // namespace mlassay
