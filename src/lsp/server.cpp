#include "lsp/server.h"

#include <poll.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "lsp/dispatcher.h"
#include "lsp/framing.h"

namespace mlassay::lsp {
namespace {

constexpr int kBusyMilliseconds = 50;
constexpr int kIdleMilliseconds = 2000;

/// Whether standard input has something, or has ended.
bool wait_for_news(Dispatcher& dispatcher) {
    std::vector<pollfd> watched{{STDIN_FILENO, POLLIN, 0}};
    for (const int descriptor : dispatcher.descriptors()) watched.push_back({descriptor, POLLIN, 0});
    const int patience = dispatcher.is_busy() ? kBusyMilliseconds : kIdleMilliseconds;
    return poll(watched.data(), watched.size(), patience) > 0 && watched[0].revents != 0;
}

/// Whether there may be more.
bool read_input(FrameReader& reader) {
    std::array<char, std::size_t{64} << 10U> chunk;
    const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count > 0) reader.feed({chunk.data(), static_cast<std::size_t>(count)});
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

}  // namespace

int serve(const fs::path& executable, std::string_view version, const Cancellation& cancellation) {
    // A handler that does nothing, since SIG_IGN would be inherited: a run must end when the server has been killed.
    std::ignore = std::signal(SIGPIPE, [](int) {});
    std::ignore = std::signal(SIGCHLD, SIG_DFL);
    Session session{fs::absolute(executable), Editor(STDOUT_FILENO)};
    Dispatcher dispatcher(session, std::string(version));
    FrameReader reader;
    while (!dispatcher.is_over() && !session.editor.is_gone() && !cancellation.requested()) {
        if (wait_for_news(dispatcher) && !read_input(reader)) break;
        for (std::optional<Framed> framed; !dispatcher.is_over() && (framed = reader.next());) {
            dispatcher.handle(framed->fault.empty()
                                  ? parse_message(framed->body)
                                  : Message{.kind = Message::Kind::unparsable, .fault = framed->fault});
        }
        dispatcher.advance();
    }
    return dispatcher.was_shut_down() ? 0 : 1;
}

}  // namespace mlassay::lsp
