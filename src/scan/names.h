#pragma once

#include <array>
#include <deque>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

/// A text in a `NamePool`. A large project says the same few things millions of times.
class Name {
public:
    Name() : text_(&nothing()) {}

    [[nodiscard]] const std::string& text() const { return *text_; }
    operator const std::string&() const { return *text_; }
    operator std::string_view() const { return *text_; }

    bool operator==(const Name& other) const { return *text_ == *other.text_; }
    bool operator==(const std::string& other) const { return *text_ == other; }
    bool operator==(const char* other) const { return *text_ == other; }

    /// The same for equal names of one pool.
    [[nodiscard]] const void* identity() const { return text_; }

private:
    friend class NamePool;
    explicit Name(const std::string* text) : text_(text) {}
    static const std::string& nothing() {
        static const std::string empty;
        return empty;
    }

    const std::string* text_;
};

/// Keeps one copy of each text. Threads may share it.
class NamePool {
public:
    Name intern(std::string_view text);

private:
    struct Slot {
        std::size_t hash = 0;
        const std::string* text = nullptr;
    };
    /// A table with open addressing, and a lock of its own.
    struct Part {
        std::mutex mutex;
        std::vector<Slot> slots;
        std::deque<std::string> texts;

        Slot& slot_for(std::size_t hash, std::string_view text);
    };
    static constexpr std::size_t kParts = 32;

    std::array<Part, kParts> parts_;
};

}  // namespace mlassay
