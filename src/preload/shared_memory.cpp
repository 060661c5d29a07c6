// Loaded into the tested program where it can't be given a /dev/shm of its own, as in most containers.
// POSIX shared memory and named semaphores, which `multiprocessing` and DataLoader need, then lie in the folder that
// MLASSAY_SHARED_MEMORY names.

#include <fcntl.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

using Path = std::array<char, PATH_MAX>;

// Read at once, since the program may clear its environment.
const Path kFolder = []() noexcept {
    Path path{};
    if (const char* folder = std::getenv("MLASSAY_SHARED_MEMORY"))
        std::snprintf(path.data(), path.size(), "%s", folder);
    return path;
}();

/// Empty, which no call accepts, for a name that would lead out of the folder.
Path path_of(const char* prefix, const char* name) {
    Path path{};
    name += std::strspn(name, "/");
    const int length = std::snprintf(path.data(), path.size(), "%s/%s%s", kFolder.data(), prefix, name);
    return kFolder[0] != 0 && std::strchr(name, '/') == nullptr && length < PATH_MAX ? path : Path{};
}

}  // namespace

extern "C" {

int shm_open(const char* name, int flags, mode_t mode) {
    return open(path_of("", name).data(), flags | O_NOFOLLOW | O_CLOEXEC, mode);
}

int shm_unlink(const char* name) { return unlink(path_of("", name).data()); }

sem_t* sem_open(const char* name, int flags, ...) noexcept {
    constexpr int kOpen = O_RDWR | O_NOFOLLOW | O_CLOEXEC;
    const Path path = path_of("sem.", name);
    int file = -1;
    unsigned value = 0;
    if ((flags & O_CREAT) != 0) {
        va_list rest;
        va_start(rest, flags);
        const mode_t mode = va_arg(rest, mode_t);
        value = va_arg(rest, unsigned);
        va_end(rest);
        file = open(path.data(), kOpen | O_CREAT | O_EXCL, mode);
        if (file < 0 && (errno != EEXIST || (flags & O_EXCL) != 0)) return SEM_FAILED;
    }
    const bool is_new = file >= 0;
    if (!is_new) file = open(path.data(), kOpen);
    if (file < 0) return SEM_FAILED;
    void* memory = ftruncate(file, sizeof(sem_t)) == 0
                       ? mmap(nullptr, sizeof(sem_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    close(file);
    if (memory == MAP_FAILED) return SEM_FAILED;
    auto* semaphore = static_cast<sem_t*>(memory);
    return is_new && sem_init(semaphore, 1, value) != 0 ? SEM_FAILED : semaphore;
}

int sem_close(sem_t* semaphore) noexcept { return munmap(semaphore, sizeof(sem_t)); }

int sem_unlink(const char* name) noexcept { return unlink(path_of("sem.", name).data()); }

}  // extern "C"
