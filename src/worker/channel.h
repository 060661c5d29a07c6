#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/descriptor.h"
#include "base/json.h"
#include "base/size_limits.h"

namespace mlassay {

/// One line of the protocol. Throws `Error` for one that is nested too deeply or is no JSON object.
Json parse_worker_message(std::string_view line);

/// JSON lines over a socket.
class Channel {
public:
    explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

    [[nodiscard]] int descriptor() const { return is_open_ ? socket_.get() : -1; }
    [[nodiscard]] bool is_open() const { return is_open_; }

    void limit_to(const SizeLimit& longest) { longest_ = longest; }

    /// A peer that is gone is no error here: the next `receive` finds out.
    void send(const Json& message) { send_line(to_text(message)); }
    void send_line(std::string line);
    void send_descriptors(std::span<const int> descriptors);
    /// Waits for one that was sent alone. None if the peer hangs up first.
    Descriptor receive_descriptor();

    /// The next message, if a whole one has arrived. Never waits.
    /// Throws `Error` for one that is too long or is no JSON object.
    std::optional<Json> receive();

private:
    Descriptor socket_;
    SizeLimit longest_ = SizeLimits().message;
    std::string pending_;
    bool is_open_ = true;
};

/// Keeps the end of what a pipe carries, so that a flood costs no memory.
class Tail {
public:
    explicit Tail(Descriptor pipe) : pipe_(std::move(pipe)) {}

    [[nodiscard]] int descriptor() const { return pipe_.get(); }

    void limit_to(const SizeLimit& kept) { most_ = kept.amount(); }

    /// Reads what has arrived, within a bound. Never waits.
    void read();
    std::string take();

private:
    Descriptor pipe_;
    std::size_t most_ = SizeLimits().output.amount();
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
