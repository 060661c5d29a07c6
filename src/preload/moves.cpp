// Loaded into the tested program under the first Landlock (Linux 5.13 to 5.18), which refuses every rename and link
// from one folder to another. Such a call is carried out by copying, which Landlock checks like any other write.

#include <dirent.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>

namespace {

using Path = std::array<char, PATH_MAX>;

/// A path, and the descriptor of the folder that it starts from.
struct Entry {
    int folder;
    const char* path;
};

bool rename_entry(Entry from, Entry to, unsigned flags = 0) {
    return syscall(SYS_renameat2, from.folder, from.path, to.folder, to.path, flags) == 0;
}

/// An unused name in the same folder.
Path name_beside(Entry entry, const char* ending) {
    std::size_t length = std::strlen(entry.path);
    while (length > 0 && entry.path[length - 1] == '/') --length;
    while (length > 0 && entry.path[length - 1] != '/') --length;
    Path path{};
    std::snprintf(path.data(), path.size(), "%.*s.mlassay-%ld.%s", static_cast<int>(length), entry.path,
                  syscall(SYS_gettid), ending);
    return path;
}

template <typename Visit>
bool each_inside(Entry folder, Visit visit) {
    const int descriptor = openat(folder.folder, folder.path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR* listing = descriptor < 0 ? nullptr : fdopendir(descriptor);
    if (listing == nullptr) return false;
    bool went_well = true;
    while (const dirent* entry = went_well ? readdir(listing) : nullptr) {
        if (std::strcmp(entry->d_name, ".") != 0 && std::strcmp(entry->d_name, "..") != 0)
            went_well = visit(Entry{descriptor, entry->d_name});
    }
    closedir(listing);
    return went_well;
}

bool remove_entry(Entry entry) {
    return unlinkat(entry.folder, entry.path, 0) == 0 ||
           (each_inside(entry, remove_entry) && unlinkat(entry.folder, entry.path, AT_REMOVEDIR) == 0);
}

bool copy_file(Entry from, Entry to, mode_t mode) {
    const int source = openat(from.folder, from.path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (source < 0) return false;
    const int copy = openat(to.folder, to.path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    ssize_t sent = copy < 0 ? -1 : 1;
    while (sent > 0) sent = sendfile(copy, source, nullptr, INT_MAX);
    if (copy >= 0) close(copy);
    close(source);
    return sent == 0;
}

bool copy_entry(Entry from, Entry to) {
    struct stat status{};
    if (fstatat(from.folder, from.path, &status, AT_SYMLINK_NOFOLLOW) != 0) return false;
    if (S_ISLNK(status.st_mode)) {
        Path target{};
        return readlinkat(from.folder, from.path, target.data(), target.size() - 1) > 0 &&
               symlinkat(target.data(), to.folder, to.path) == 0;
    }
    if (!S_ISDIR(status.st_mode)) return copy_file(from, to, status.st_mode);
    if (mkdirat(to.folder, to.path, status.st_mode | S_IRWXU) != 0) return false;
    const int copy = openat(to.folder, to.path, O_PATH | O_CLOEXEC);
    const bool is_whole = each_inside(from, [&](Entry inner) { return copy_entry(inner, {copy, inner.path}); });
    close(copy);
    return is_whole;
}

/// `to` appears whole, or not at all.
bool copy_into_place(Entry from, Entry to, unsigned flags) {
    const Path name = name_beside(to, "new");
    const Entry copy{to.folder, name.data()};
    if (copy_entry(from, copy) && rename_entry(copy, to, flags)) return true;
    const int cause = errno;
    remove_entry(copy);
    errno = cause;
    return false;
}

bool move_by_copying(Entry from, Entry to, unsigned flags) {
    // Setting it aside first shows that it may be removed.
    const Path name = name_beside(from, "old");
    const Entry aside{from.folder, name.data()};
    if (!rename_entry(from, aside)) return false;
    if (copy_into_place(aside, to, flags)) return remove_entry(aside);
    const int cause = errno;
    rename_entry(aside, from);
    errno = cause;
    return false;
}

}  // namespace

extern "C" {

int renameat2(int from_folder, const char* from, int to_folder, const char* to, unsigned flags) noexcept {
    if (rename_entry({from_folder, from}, {to_folder, to}, flags)) return 0;
    const bool can_copy = errno == EXDEV && (flags == 0 || flags == RENAME_NOREPLACE);
    return can_copy && move_by_copying({from_folder, from}, {to_folder, to}, flags) ? 0 : -1;
}

int renameat(int from_folder, const char* from, int to_folder, const char* to) noexcept {
    return renameat2(from_folder, from, to_folder, to, 0);
}

int rename(const char* from, const char* to) noexcept { return renameat2(AT_FDCWD, from, AT_FDCWD, to, 0); }

int linkat(int from_folder, const char* from, int to_folder, const char* to, int flags) noexcept {
    if (syscall(SYS_linkat, from_folder, from, to_folder, to, flags) == 0) return 0;
    return errno == EXDEV && copy_into_place({from_folder, from}, {to_folder, to}, RENAME_NOREPLACE) ? 0 : -1;
}

int link(const char* from, const char* to) noexcept { return linkat(AT_FDCWD, from, AT_FDCWD, to, 0); }

}  // extern "C"
