#include "base/replace_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <cerrno>
#include <charconv>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/text.h"

namespace mlassay {
namespace {

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

bool write_at(int descriptor, std::size_t offset, std::string_view bytes) {
    return lseek(descriptor, static_cast<off_t>(offset), SEEK_SET) >= 0 && write_all(descriptor, bytes);
}

/// The number in a path such as `/dev/fd/1`.
std::optional<int> own_descriptor(const fs::path& path) {
    std::error_code error;
    const std::string name = path.filename();
    int number = 0;
    const bool is_number = std::from_chars(name.data(), name.data() + name.size(), number).ec == std::errc();
    return is_number && fs::equivalent(path.parent_path(), "/dev/fd", error) ? std::optional(number) : std::nullopt;
}

/// Where symbolic links lead, even if nothing is there yet.
fs::path destination_of(fs::path path) {
    constexpr int kMostLinks = 40;
    std::error_code error;
    for (int count = 0; count < kMostLinks && !own_descriptor(path) && fs::is_symlink(path, error); ++count)
        path = path.parent_path() / fs::read_symlink(path);
    return path;
}

/// Access control lists are among them.
bool copy_attributes([[maybe_unused]] int from, [[maybe_unused]] int to) {
#ifdef __linux__
    constexpr std::size_t kLargest = std::size_t{64} << 10U;  // the kernel's limit, for the names and for a value
    std::string names(kLargest, '\0');
    names.resize(static_cast<std::size_t>(std::max<ssize_t>(flistxattr(from, names.data(), kLargest), 0)));
    std::string value(kLargest, '\0');
    for (const std::string& name : split(names, '\0')) {
        if (name.empty()) continue;
        const ssize_t size = fgetxattr(from, name.c_str(), value.data(), kLargest);
        if (size < 0 || fsetxattr(to, name.c_str(), value.data(), static_cast<std::size_t>(size), 0) != 0) return false;
    }
#endif
    return true;
}

/// A new file beside another, which is removed again unless it takes that one's place.
class Draft {
public:
    Draft(const fs::path& file, mode_t mode) : file_(file) {
        for (int number = 0; !opened_ && (number == 0 || errno == EEXIST); ++number) {
            path_ = file.parent_path() / fmt::format(".mlassay-{}-{}", getpid(), number);
            opened_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
        }
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        if (opened_ && !is_placed_) unlink(path_.c_str());
    }

    explicit operator bool() const { return static_cast<bool>(opened_); }
    [[nodiscard]] int get() const { return opened_.get(); }
    bool take_place() { return is_placed_ = rename(path_.c_str(), file_.c_str()) == 0; }

private:
    fs::path file_;
    fs::path path_;
    Descriptor opened_;
    bool is_placed_ = false;
};

void create(const fs::path& file, const std::string& content, const std::string& doing) {
    constexpr mode_t kAsUmaskAllows = 0666;
    std::error_code error;
    if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
    if (error) throw Error("could not {}: {}", doing, error.message());
    Draft draft(file, kAsUmaskAllows);
    if (!draft || !write_all(draft.get(), content) || !draft.take_place()) throw system_failure(doing);
}

/// False where no new file can stand in for the old one: that has a second name, is another user's, is mounted on its
/// own, or lies in a folder that takes no new files.
bool swap_in(const fs::path& file, int old, const struct stat& status, const std::string& content,
             const std::string& doing) {
    constexpr mode_t kPermissions = 07777;
    if (status.st_nlink > 1) return false;
    Draft draft(file, S_IRUSR | S_IWUSR);
    if (!draft && errno != EACCES && errno != EPERM && errno != EROFS) throw system_failure(doing);
    if (!draft) return false;
    if (!write_all(draft.get(), content) || fsync(draft.get()) != 0) throw system_failure(doing);
    // In this order, since a change of owner clears some of the mode's bits.
    return fchown(draft.get(), status.st_uid, status.st_gid) == 0 && copy_attributes(old, draft.get()) &&
           fchmod(draft.get(), status.st_mode & kPermissions) == 0 && draft.take_place();
}

/// The file grows first, so that a full disk shows before any old byte is lost.
void overwrite(const fs::path& file, int opened, const std::string& content, const std::string& doing) {
    const std::optional<std::string> old = read_file(file);
    if (!old) throw system_failure(doing);
    const std::string_view bytes = content;
    const std::size_t shared = std::min(old->size(), bytes.size());
    if (write_at(opened, shared, bytes.substr(shared)) && write_at(opened, 0, bytes.substr(0, shared)) &&
        ftruncate(opened, static_cast<off_t>(bytes.size())) == 0 && fsync(opened) == 0)
        return;
    const int cause = errno;
    if (ftruncate(opened, static_cast<off_t>(old->size())) == 0) write_at(opened, 0, *old);
    errno = cause;
    throw system_failure(doing);
}

}  // namespace

void replace_file(const fs::path& path, const std::string& content) {
    const std::string doing = "write " + path.string();
    const fs::path file = destination_of(path);
    // Opening it anew would empty the log that it may lead to.
    if (const std::optional<int> number = own_descriptor(file)) {
        if (!write_all(*number, content)) throw system_failure(doing);
        return;
    }
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        if (errno != ENOENT) throw system_failure(doing);
        create(file, content, doing);
        return;
    }
    // The system would let root write it all the same.
    if (S_ISREG(status.st_mode) && (status.st_mode & S_IWUSR) == 0)
        throw Error("could not {}: it is read-only, so make it writable first", doing);
    const Descriptor opened(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
    if (!opened) throw system_failure(doing);
    if (!S_ISREG(status.st_mode)) {
        if (!write_all(opened.get(), content)) throw system_failure(doing);
    } else if (!swap_in(file, opened.get(), status, content, doing)) {
        overwrite(file, opened.get(), content, doing);
    }
}

}  // namespace mlassay
