#include "worker/mirror.h"

#include <sys/stat.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#include <algorithm>
#include <array>
#include <deque>

#include "base/error.h"
#include "base/size_limits.h"
#include "base/text.h"

namespace mlassay {
namespace {

// Native code can overwrite a copy, but not a link, so small files are copied within a budget.
constexpr std::uintmax_t kSmallFile = std::uintmax_t{256} << 10U;
constexpr std::uintmax_t kCopyBudget = std::uintmax_t{32} << 20U;
constexpr auto kLargestSource = static_cast<std::uintmax_t>(SizeLimits().source.most * SizeLimits().source.scale);
constexpr std::size_t kLargeFolder = 2000;
constexpr std::size_t kManyEntries = 20'000;

std::string join(const std::string& folder, const std::string& name) {
    return folder.empty() ? name : folder + "/" + name;
}

bool is_source(const fs::directory_entry& entry) { return entry.path().extension() == ".py"; }

fs::path link_target(const fs::path& link, const fs::path& root) {
    std::error_code error;
    const fs::path target = fs::canonical(link, error);
    return !error && is_inside(target, root) ? target.lexically_relative(link.parent_path()) : link;
}

}  // namespace

MirrorPlan plan_mirror(const fs::path& root, const fs::path& scratch) {
    using Kind = MirrorPlan::Kind;
    MirrorPlan plan{root, {}};
    std::uintmax_t copied = 0;
    for (std::deque<std::string> folders{""}; !folders.empty(); folders.pop_front()) {
        const std::string& folder = folders.front();
        const std::vector<fs::directory_entry> entries = list_folder(root / folder);
        const bool is_large = entries.size() > kLargeFolder || plan.entries.size() > kManyEntries;
        if (!folder.empty() && is_large && std::ranges::none_of(entries, is_source)) {
            plan.entries[folder] = {Kind::link, root / folder};
            continue;
        }
        for (const fs::directory_entry& entry : entries) {
            const std::string leaf = entry.path().filename();
            if (is_one_of(leaf, {".mlassay", "__pycache__"}) || entry.path() == scratch) continue;
            MirrorPlan::Entry& planned = plan.entries[join(folder, leaf)] = {Kind::link, entry.path()};
            std::error_code error;
            if (entry.is_symlink(error)) {
                planned.link_target = link_target(entry.path(), root);
            } else if (entry.is_directory(error)) {
                if (is_one_of(leaf, {".git", "node_modules"}) || is_python_environment(entry.path())) continue;
                planned.kind = Kind::folder;
                folders.push_back(join(folder, leaf));
            } else if (const std::uintmax_t size = entry.file_size(error); !error) {
                const bool is_small = size <= kSmallFile && copied + size <= kCopyBudget;
                if ((is_source(entry) && size <= kLargestSource) || is_small) planned.kind = Kind::copy;
                if (is_small)
                    copied += std::max<std::uintmax_t>(size, kSmallFile / 16);  // each file has a cost of its own
            }
        }
    }
    return plan;
}

MirrorPlan plan_home(const fs::path& home) {
    MirrorPlan plan{home, {}};
    for (const std::string folder : {"", ".cache", ".config", ".keras"}) {
        if (!folder.empty()) plan.entries[folder] = {MirrorPlan::Kind::folder, {}};
        if (!home.is_absolute()) continue;
        for (const fs::directory_entry& entry : list_folder(home / folder)) {
            plan.entries[join(folder, entry.path().filename())] = {MirrorPlan::Kind::link, entry.path()};
        }
    }
    return plan;
}

Mirror::Mirror(const MirrorPlan& plan, fs::path place) : plan_(plan), place_(std::move(place)) {
#ifdef __linux__
    notifier_ = Descriptor(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
#endif
    restore();
}

void Mirror::keep_changes() {
    if (!may_have_changed()) return;
    std::vector<std::string> changed;
    find_changes("", changed);
    while (!changed.empty()) {
        const std::string name = changed.back();
        changed.pop_back();
        kept_.insert(name);
        if (fs::is_directory(fs::symlink_status(place_ / name))) {
            watch(name);
            find_changes(name, changed);
        }
    }
    for (const auto& [name, entry] : plan_.entries) {
        if (!stamp_of(name)) kept_.insert(name);
    }
}

bool Mirror::undo_case() {
    if (!may_have_changed()) return false;
    restore();
    return true;
}

void Mirror::undo_all() {
    const bool had_kept = !std::exchange(kept_, {}).empty();
    if (may_have_changed() || had_kept) restore();
}

bool Mirror::may_have_changed() {
    if (!notifier_) return true;
    std::array<char, 4096> events;
    bool any = false;
    while (read(notifier_.get(), events.data(), events.size()) > 0) any = true;
    return any;
}

void Mirror::find_changes(const std::string& folder, std::vector<std::string>& changed) const {
    for (const fs::directory_entry& entry : list_folder(place_ / folder)) {
        const std::string name = join(folder, entry.path().filename());
        const auto known = stamps_.find(name);
        std::error_code error;
        if (!kept_.contains(name) && (known == stamps_.end() || stamp_of(name) != known->second)) {
            changed.push_back(name);
        } else if (!entry.is_symlink(error) && entry.is_directory(error)) {
            find_changes(name, changed);
        }
    }
}

void Mirror::restore() {
    // The program may have put a link in the mirror's own place, and following it would delete what lies there.
    for (const fs::path& folder : {place_.parent_path(), place_}) {
        if (!fs::is_directory(fs::symlink_status(folder))) remove_tree(folder);
    }
    fs::create_directories(place_);
    watch("");
    std::vector<std::string> changed;
    find_changes("", changed);
    for (const std::string& name : changed) remove_tree(place_ / name);
    for (const auto& [name, entry] : plan_.entries) {
        if (!kept_.contains(name) && !stamp_of(name)) create(name, entry);
    }
    may_have_changed();  // forgets our own changes
}

void Mirror::create(const std::string& name, const MirrorPlan::Entry& entry) {
    const fs::path path = place_ / name;
    if (fs::is_symlink(path.parent_path())) return;  // a kept change, which may lead out of the mirror
    std::error_code error;
    if (entry.kind == MirrorPlan::Kind::folder) {
        fs::create_directory(path, error);
        watch(name);
    } else if (entry.kind == MirrorPlan::Kind::copy && fs::copy_file(plan_.root / name, path, error)) {
        // Backdated, so that even a write within the same second shows.
        const fs::file_time_type backdated = fs::file_time_type::clock::now() - std::chrono::seconds(2);
        fs::last_write_time(path, std::min(fs::last_write_time(plan_.root / name, error), backdated), error);
    } else {
        fs::create_symlink(entry.link_target, path, error);
    }
    if (error == std::errc::no_space_on_device)
        throw Error("no room for a scratch copy of the project in {}: free some, or set TMPDIR", place_.string());
    if (const std::optional<Stamp> stamp = stamp_of(name)) stamps_[name] = *stamp;
}

void Mirror::watch([[maybe_unused]] const std::string& folder) {
#ifdef __linux__
    constexpr std::uint32_t kChanges = IN_CREATE | IN_DELETE | IN_MODIFY | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;
    if (notifier_ && inotify_add_watch(notifier_.get(), (place_ / folder).c_str(), kChanges) < 0) notifier_.close();
#endif
}

std::optional<Mirror::Stamp> Mirror::stamp_of(const std::string& name) const {
    struct stat status{};
    if (lstat((place_ / name).c_str(), &status) != 0) return std::nullopt;
    if (S_ISDIR(status.st_mode)) return Stamp{status.st_ino, -1, 0};
    return Stamp{status.st_ino, status.st_size, status.st_mtime};
}

}  // namespace mlassay
