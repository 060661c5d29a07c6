#include "worker/mirror_plan.h"

#include <algorithm>
#include <deque>

#include "base/size_limits.h"
#include "base/text.h"
#include "source/file_names.h"
#include "source/source.h"

namespace mlassay {
namespace {

using Kind = MirrorPlan::Kind;

// Native code can overwrite a copy, but not a link, so small files are copied within a budget.
constexpr std::uintmax_t kSmallFile = std::uintmax_t{256} << 10U;
constexpr std::uintmax_t kCopyBudget = std::uintmax_t{32} << 20U;
constexpr auto kLargestSource = static_cast<std::uintmax_t>(SizeLimits().source.most * SizeLimits().source.scale);
constexpr std::size_t kLargeFolder = 2000;
constexpr std::size_t kManyEntries = 20'000;

bool is_source(const fs::directory_entry& entry) { return is_source_file(entry.path().native()); }

bool holds_source(const fs::path& folder) {
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
        if (is_source(*entry)) return true;
    }
    return false;
}

MirrorPlan::Entry stand_in(const fs::path& original) { return {Kind::link, "/." + original.string()}; }

/// A user's link into the project leads into the mirror.
fs::path link_target(const fs::path& link, const fs::path& root) {
    std::error_code error;
    const fs::path target = fs::canonical(link, error);
    return !error && is_inside(target, root) ? target.lexically_relative(link.parent_path()) : link;
}

}  // namespace

MirrorPlan plan_mirror(const fs::path& root, const fs::path& scratch) {
    MirrorPlan plan{root, {}};
    std::uintmax_t copied = 0;
    for (std::deque<std::string> folders{""}; !folders.empty(); folders.pop_front()) {
        const std::string& folder = folders.front();
        std::vector<fs::directory_entry> entries;
        const bool is_full = plan.entries.size() > kManyEntries;
        if (!is_full) entries = list_folder(root / folder);
        if (!folder.empty() && (is_full || entries.size() > kLargeFolder) && !holds_source(root / folder)) {
            plan.entries[folder] = stand_in(root / folder);
            continue;
        }
        if (is_full) entries = list_folder(root / folder);
        for (const fs::directory_entry& entry : entries) {
            const std::string leaf = entry.path().filename();
            if (is_one_of(leaf, {".mlassay", "__pycache__"}) || entry.path() == scratch) continue;
            MirrorPlan::Entry& planned = plan.entries[name_in(folder, leaf)] = {Kind::link, entry.path()};
            std::error_code error;
            if (LoadedPython code = is_notebook(leaf) ? load_python(entry.path()) : LoadedPython{}; code.notebook) {
                planned = {Kind::text, std::move(code.bytes)};
            } else if (entry.is_symlink(error)) {
                planned.content = link_target(entry.path(), root);
            } else if (entry.is_directory(error)) {
                if (is_one_of(leaf, {".git", "node_modules"}) || is_python_environment(entry.path())) continue;
                planned.kind = Kind::folder;
                folders.push_back(name_in(folder, leaf));
            } else if (const std::uintmax_t size = entry.file_size(error); !error) {
                const bool is_small = size <= kSmallFile && copied + size <= kCopyBudget;
                planned = stand_in(entry.path());
                if ((is_source(entry) && size <= kLargestSource) || is_small) planned.kind = Kind::copy;
                if (is_small)
                    copied += std::max<std::uintmax_t>(size, kSmallFile / 16);  // each file has a cost of its own
            }
        }
    }
    return plan;
}

MirrorPlan plan_links(const fs::path& folder, const fs::path& seen_at) {
    MirrorPlan plan{folder, {}};
    if (!folder.is_absolute()) return plan;
    for (const fs::directory_entry& entry : list_folder(folder)) {
        const fs::path leaf = entry.path().filename();
        std::error_code error;
        plan.entries[leaf] =
            entry.is_symlink(error) ? MirrorPlan::Entry{Kind::link, seen_at / leaf} : stand_in(seen_at / leaf);
    }
    return plan;
}

MirrorPlan plan_home(const fs::path& home) {
    MirrorPlan plan = plan_links(home, home);
    for (const std::string folder : {".cache", ".config", ".keras"}) {
        plan.entries[folder] = {Kind::folder, {}};
        for (auto& [leaf, entry] : plan_links(home / folder, home / folder).entries)
            plan.entries[name_in(folder, leaf)] = std::move(entry);
    }
    return plan;
}

}  // namespace mlassay
