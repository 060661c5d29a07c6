#pragma once

#include <cstdlib>
#include <string>

#include "base/error.h"
#include "base/files.h"
#include "base/hash.h"
#include "media/picture.h"

namespace mlassay {

/// Sets an environment variable while it lives.
class Variable {
public:
    Variable(const char* name, const std::string& value) : name_(name), before_(environment_variable(name)) {
        setenv(name, value.c_str(), 1);
    }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { before_.empty() ? unsetenv(name_) : setenv(name_, before_.c_str(), 1); }

private:
    const char* name_;
    std::string before_;
};

class TemporaryFolder {
public:
    TemporaryFolder() : path_(fs::temp_directory_path() / "mlassay-test-XXXXXX") {
        if (mkdtemp(path_.data()) == nullptr) throw system_failure("make " + path_);
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() { remove_tree(path_); }

    fs::path operator/(const std::string& name) const { return fs::path(path_) / name; }

private:
    std::string path_;
};

/// A different one for each name.
inline Picture small_picture(std::string_view name) {
    Picture picture = Picture::filled(32, 24, {});
    std::uint64_t bits = hash_text(name);
    for (Colour& pixel : picture.pixels) pixel.fill(static_cast<std::uint8_t>(bits = scramble(bits)));
    return picture;
}

}  // namespace mlassay
