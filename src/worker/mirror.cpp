#include "worker/mirror.h"

#include <sys/stat.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#include <algorithm>
#include <array>
#include <cstring>
#include <ranges>

#include "base/error.h"
#include "base/text.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

bool is_real_folder(const fs::path& path) {
    std::error_code error;
    return fs::is_directory(fs::symlink_status(path, error));
}

auto planned_below(const MirrorPlan& plan, const std::string& folder) {
    constexpr char kAfterSlash = '/' + 1;
    return folder.empty() ? std::ranges::subrange(plan.entries.begin(), plan.entries.end())
                          : std::ranges::subrange(plan.entries.lower_bound(folder + '/'),
                                                  plan.entries.lower_bound(folder + kAfterSlash));
}

/// The paths that the kernel has reported since the last call. Nothing where it has lost track.
std::optional<std::set<std::string>> read_events([[maybe_unused]] const Descriptor& notifier,
                                                 [[maybe_unused]] std::map<int, std::string>& watched) {
    std::set<std::string> names;
    bool is_complete = static_cast<bool>(notifier);
#ifdef __linux__
    std::array<char, 16384> events;
    for (ssize_t size = 0; notifier && (size = read(notifier.get(), events.data(), events.size())) > 0;) {
        inotify_event event{};
        for (const char* at = events.data(); at < events.data() + size; at += sizeof event + event.len) {
            std::memcpy(&event, at, sizeof event);
            is_complete &= (event.mask & IN_Q_OVERFLOW) == 0;
            const auto folder = watched.find(event.wd);
            if (folder == watched.end()) continue;
            if ((event.mask & IN_IGNORED) != 0) {
                watched.erase(folder);
            } else {
                names.insert(event.len == 0 ? folder->second : name_in(folder->second, at + sizeof event));
            }
        }
    }
#endif
    return is_complete ? std::optional(std::move(names)) : std::nullopt;
}

}  // namespace

Mirror::Mirror(const MirrorPlan& plan, fs::path place) : plan_(plan), place_(std::move(place)) {
#ifdef __linux__
    notifier_ = Descriptor(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
#endif
    put_back({""});
}

void Mirror::copy_originals_of_texts() {
    for (const auto& [name, entry] : plan_.entries) {
        if (entry.kind == MirrorPlan::Kind::text && !is_notebook(name))
            write_file(place_ / name, read_file(plan_.root / name).value_or(""));
    }
}

void Mirror::keep_changes() {
    for (const std::string& name : take_suspects()) {
        const bool was_transient = !stamp_of(name) && !plan_.entries.contains(name);
        if (!was_transient && !is_intact(name)) keep(name);
    }
}

bool Mirror::undo_case() {
    const Names suspects = take_suspects();
    put_back(suspects);
    return !suspects.empty();
}

void Mirror::undo_all() {
    Names suspects = take_suspects();
    suspects.merge(std::exchange(kept_, {}));
    put_back(suspects);
}

Mirror::Names Mirror::take_suspects() {
    std::optional<Names> names = read_events(notifier_, watched_);
    if (!names) {
        if (!is_real_folder(place_) || !is_reached_directly("")) return {""};
        names.emplace();
        compare("", *names);
    }
    // A kept folder that was made anew has lost its watch.
    for (const std::string& name : Names(*names)) {
        if (kept_.contains(name) && is_reached_directly(name) && is_real_folder(place_ / name)) compare(name, *names);
    }
    return std::move(*names);
}

void Mirror::compare(const std::string& folder, Names& changed) {
    watch(folder);
    for (const fs::directory_entry& entry : list_folder(place_ / folder)) {
        const std::string name = name_in(folder, entry.path().filename());
        const auto known = stamps_.find(name);
        if (!kept_.contains(name) && (known == stamps_.end() || stamp_of(name) != known->second)) {
            changed.insert(name);
        } else if (std::error_code error; !entry.is_symlink(error) && entry.is_directory(error)) {
            compare(name, changed);
        }
    }
    for (const auto& [name, entry] : planned_below(plan_, folder)) {
        const bool is_child = name.find('/', folder.size() + 1) == std::string::npos;
        if (is_child && !kept_.contains(name) && !stamp_of(name)) changed.insert(name);
    }
}

/// A folder that came under suspicion never is: a new one may have got the old one's inode.
bool Mirror::is_intact(const std::string& name) const {
    const auto known = stamps_.find(name);
    return known != stamps_.end() && known->second.size >= 0 && stamp_of(name) == known->second;
}

/// The program may have put a link in a folder's place, and following it would change what lies outside.
bool Mirror::is_reached_directly(const std::string& name) const {
    const fs::path folder = (name.empty() ? place_ : place_ / name).parent_path();
    std::error_code error;
    return fs::canonical(folder, error) == folder;
}

void Mirror::keep(const std::string& name) {
    if (!kept_.insert(name).second) return;
    for (const auto& [inner, entry] : planned_below(plan_, name)) {
        if (!stamp_of(inner)) kept_.insert(inner);
    }
    if (!is_reached_directly(name) || !is_real_folder(place_ / name)) return;
    watch(name);
    for (const fs::directory_entry& entry : list_folder(place_ / name)) keep(name_in(name, entry.path().filename()));
}

void Mirror::put_back(const Names& names) {
    if (names.empty()) return;
    if (names.contains("") || !is_reached_directly("")) {
        if (!is_real_folder(place_.parent_path())) remove_tree(place_.parent_path());
        remove_tree(place_);
        fs::create_directories(place_);
        watch("");
        for (const auto& [name, entry] : plan_.entries) create(name, entry);
    } else {
        // A folder comes before what it holds, which is then intact again.
        for (const std::string& name : names) {
            if (kept_.contains(name) || !is_reached_directly(name) || is_intact(name)) continue;
            remove_tree(place_ / name);
            const auto planned = plan_.entries.find(name);
            if (planned == plan_.entries.end()) continue;
            create(name, planned->second);
            for (const auto& [inner, entry] : planned_below(plan_, name)) create(inner, entry);
        }
    }
    read_events(notifier_, watched_);  // forgets our own changes
}

void Mirror::create(const std::string& name, const MirrorPlan::Entry& entry) {
    using Kind = MirrorPlan::Kind;
    const fs::path path = place_ / name;
    // Backdated, so that even a write within the same second shows.
    const fs::file_time_type backdated = fs::file_time_type::clock::now() - std::chrono::seconds(2);
    std::error_code error;
    if (entry.kind == Kind::folder) {
        fs::create_directory(path, error);
        watch(name);
    } else if (entry.kind == Kind::text) {
        write_file(path, entry.content);
        fs::last_write_time(path, backdated, error);
    } else if (entry.kind == Kind::copy && fs::copy_file(plan_.root / name, path, error)) {
        fs::last_write_time(path, std::min(fs::last_write_time(plan_.root / name, error), backdated), error);
    } else {
        fs::create_symlink(entry.content, path, error);
    }
    if (error == std::errc::no_space_on_device)
        throw Error("no room for a scratch copy of the project in {}: free some, or set TMPDIR", place_.string());
    if (const std::optional<Stamp> stamp = stamp_of(name)) stamps_[name] = *stamp;
}

void Mirror::watch([[maybe_unused]] const std::string& folder) {
#ifdef __linux__
    // A write through a mapping shows only when the file is closed.
    constexpr std::uint32_t kChanges =
        IN_CREATE | IN_DELETE | IN_MODIFY | IN_CLOSE_WRITE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF | IN_DONT_FOLLOW;
    if (!notifier_) return;
    const int number = inotify_add_watch(notifier_.get(), (place_ / folder).c_str(), kChanges);
    if (number < 0) notifier_.close();
    watched_[number] = folder;
#endif
}

std::optional<Mirror::Stamp> Mirror::stamp_of(const std::string& name) const {
    struct stat status{};
    if (lstat((place_ / name).c_str(), &status) != 0) return std::nullopt;
    if (S_ISDIR(status.st_mode)) return Stamp{status.st_ino, -1, 0};
    return Stamp{status.st_ino, status.st_size, status.st_mtime};
}

}  // namespace mlassay
