#pragma once

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <sys/socket.h>

#include <array>
#include <functional>
#include <mutex>
#include <thread>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/text.h"
#include "media_fixtures.h"
#include "net/timing.h"

namespace mlassay {

struct Served {
    std::string body;
    int status = 200;
    std::string headers;      // each with its line end
    std::size_t missing = 0;  // bytes that are announced and never sent
    bool stalls = false;      // keeps the connection open until the client gives up
};

/// An HTTP server that all downloads go to while it lives.
class Loopback {
public:
    /// Takes the request's path with its query.
    using Handler = std::function<Served(const std::string&)>;

    explicit Loopback(Handler handler)
        : handler_(std::move(handler)),
          socket_(socket(AF_INET, SOCK_STREAM, 0)),
          base_("MLASSAY_DOWNLOAD_BASE", listen_anywhere()),
          thread_([this] { serve(); }) {}
    Loopback(const Loopback&) = delete;
    Loopback& operator=(const Loopback&) = delete;
    ~Loopback() {
        shutdown(socket_.get(), SHUT_RDWR);
        thread_.join();
    }

    /// With their headers.
    [[nodiscard]] std::vector<std::string> requests(std::string_view with = "") const {
        const std::scoped_lock lock(mutex_);
        std::vector<std::string> found = requests_;
        std::erase_if(found, [&](const std::string& request) { return !contains(request, with); });
        return found;
    }

private:
    std::string listen_anywhere() {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* general = reinterpret_cast<sockaddr*>(&address);
        if (bind(socket_.get(), general, size) != 0 || listen(socket_.get(), 8) != 0 ||
            getsockname(socket_.get(), general, &size) != 0)
            throw system_failure("listen");
        return fmt::format("http://127.0.0.1:{}", ntohs(address.sin_port));
    }

    static bool receive(const Descriptor& client, std::string& request) {
        std::array<char, 4096> buffer{};
        const ssize_t count = recv(client.get(), buffer.data(), buffer.size(), 0);
        if (count > 0) request.append(buffer.data(), static_cast<std::size_t>(count));
        return count > 0;
    }

    void serve() {
        while (const Descriptor client{accept(socket_.get(), nullptr, nullptr)}) {
            std::string request;
            while (!contains(request, "\r\n\r\n") && receive(client, request)) {
            }
            if (request.empty()) continue;
            {
                const std::scoped_lock lock(mutex_);
                requests_.push_back(request);
            }
            const Served served = handler_(split_words(request).at(1));
            const std::string reply = fmt::format("HTTP/1.1 {} X\r\nContent-Length: {}\r\n{}\r\n{}", served.status,
                                                  served.body.size() + served.missing, served.headers, served.body);
            send(client.get(), reply.data(), reply.size(), MSG_NOSIGNAL);
            if (served.stalls) receive(client, request);
        }
    }

    Handler handler_;
    Descriptor socket_;
    Variable no_proxy_{"no_proxy", "127.0.0.1"};
    Variable base_;
    mutable std::mutex mutex_;
    std::vector<std::string> requests_;
    std::thread thread_;
};

/// A clock that moves only by sleeping.
inline Timing simulated(double& seconds) {
    return {.now = [&] { return seconds; }, .sleep = [&](double span) { seconds += span; }};
}

}  // namespace mlassay
