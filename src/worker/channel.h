#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/descriptor.h"
#include "base/json.h"

namespace mlassay {

/// JSON lines over a socket.
class Channel {
public:
    explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

    [[nodiscard]] int descriptor() const { return is_open_ ? socket_.get() : -1; }
    [[nodiscard]] bool is_open() const { return is_open_; }

    /// A peer that is gone is no error here: the next `receive` finds out.
    void send(const Json& message);
    void send_descriptors(std::span<const int> descriptors);

    /// The next message, if a whole one has arrived. Never waits.
    /// Throws `Error` for one that is too long or is no JSON object.
    std::optional<Json> receive();

private:
    Descriptor socket_;
    std::string pending_;
    bool is_open_ = true;
};

/// Keeps the end of what a pipe carries, so that a flood costs no memory.
class Tail {
public:
    explicit Tail(Descriptor pipe) : pipe_(std::move(pipe)) {}

    [[nodiscard]] int descriptor() const { return pipe_.get(); }

    /// Reads what has arrived, within a bound. Never waits.
    void read();
    std::string take();

private:
    Descriptor pipe_;
    std::string text_;
};

struct DescriptorPair {
    Descriptor ours;
    Descriptor theirs;
};

DescriptorPair make_socket_pair();
/// We read, and they write.
DescriptorPair make_pipe();

/// Until one of them can be read, or the time is over. Negative descriptors are passed over.
void wait_for_input(std::initializer_list<int> descriptors, int milliseconds);

}  // namespace mlassay
