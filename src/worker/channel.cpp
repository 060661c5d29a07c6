#include "worker/channel.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <vector>

#include "base/error.h"

namespace mlassay {
namespace {

constexpr std::size_t kChunk = std::size_t{64} << 10U;
constexpr int kChunksAtOnce = 16;
constexpr int kDeepestMessage = 1000;

DescriptorPair adopt(const std::array<int, 2>& ends) {
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace

Json parse_worker_message(std::string_view line) {
    const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
        if (depth > kDeepestMessage) throw Error("the worker sent a message that is nested too deeply");
        return true;
    };
    const bool may_be_deep = std::ranges::count(line, '[') + std::ranges::count(line, '{') > kDeepestMessage;
    Json message = Json::parse(line, may_be_deep ? Json::parser_callback_t(limit_depth) : nullptr, false);
    if (!message.is_object()) throw Error("the worker sent something that is not a message");
    return message;
}

void Channel::send_line(std::string line) {
    line += '\n';
    for (std::string_view rest = line; !rest.empty();) {
        const ssize_t sent = ::send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return;
        if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
    }
}

void Channel::send_descriptors(std::span<const int> descriptors) {
    char byte = 0;
    iovec content{&byte, 1};
    std::vector<char> extra(CMSG_SPACE(descriptors.size_bytes()));
    msghdr message{};
    message.msg_iov = &content;
    message.msg_iovlen = 1;
    message.msg_control = extra.data();
    message.msg_controllen = extra.size();
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(descriptors.size_bytes());
    std::memcpy(CMSG_DATA(header), descriptors.data(), descriptors.size_bytes());
    sendmsg(socket_.get(), &message, MSG_NOSIGNAL);
}

Descriptor Channel::receive_descriptor() {
    char byte = 0;
    iovec content{&byte, 1};
    std::vector<char> extra(CMSG_SPACE(sizeof(int)));
    msghdr message{};
    message.msg_iov = &content;
    message.msg_iovlen = 1;
    message.msg_control = extra.data();
    message.msg_controllen = extra.size();
    if (recvmsg(socket_.get(), &message, 0) <= 0 || CMSG_FIRSTHDR(&message) == nullptr) return {};
    int number = -1;
    std::memcpy(&number, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof number);
    return Descriptor(number);
}

std::optional<Json> Channel::receive() {
    std::size_t end = pending_.find('\n');
    while (end == std::string::npos && is_open_) {
        std::array<char, kChunk> chunk;
        const ssize_t count = recv(socket_.get(), chunk.data(), chunk.size(), MSG_DONTWAIT);
        if (count < 0 && (errno == EAGAIN || errno == EINTR)) break;
        is_open_ = count > 0;
        const std::size_t searched = pending_.size();
        if (is_open_) pending_.append(chunk.data(), static_cast<std::size_t>(count));
        end = pending_.find('\n', searched);
        if (std::min(end, pending_.size()) > longest_.amount())
            throw Error("the worker sent a message that is larger than {}", longest_.text());
    }
    if (end == std::string::npos) return std::nullopt;
    const std::string line = pending_.substr(0, end);
    pending_.erase(0, end + 1);
    return std::optional<Json>(std::in_place, parse_worker_message(line));
}

void Tail::read() {
    std::array<char, kChunk> chunk;
    for (int chunks = 0; pipe_ && chunks < kChunksAtOnce; ++chunks) {
        const ssize_t count = ::read(pipe_.get(), chunk.data(), chunk.size());
        if (count == 0) pipe_.close();
        if (count <= 0) break;
        text_.append(chunk.data(), static_cast<std::size_t>(count));
        // Down to a half, so that a flood is not moved along for every chunk.
        if (text_.size() > most_) text_.erase(0, text_.size() - (most_ / 2));
    }
}

std::string Tail::take() {
    read();
    return std::exchange(text_, {});
}

DescriptorPair make_socket_pair() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw system_failure("make a socket for a worker");
    const timeval patience{10, 0};  // a stopped worker must not stop the engine
    setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    return adopt(ends);
}

DescriptorPair make_pipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw system_failure("make a pipe for a worker");
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return adopt(ends);
}

void wait_for_input(std::initializer_list<int> descriptors, int milliseconds) {
    std::vector<pollfd> watched;
    for (const int descriptor : descriptors) watched.push_back({descriptor, POLLIN, 0});
    poll(watched.data(), watched.size(), milliseconds);
}

}  // namespace mlassay
