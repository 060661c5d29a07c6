#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace mlassay::lsp {

/// The body of one message, or why a header gave none.
struct Framed {
    std::string body;
    std::string fault;

    bool operator==(const Framed&) const = default;
};

/// Cuts a byte stream into the protocol's messages. It does no I/O, accepts any bytes, and gives the same results
/// however they are chunked. After damage it goes on at the next `Content-Length`.
class FrameReader {
public:
    static constexpr std::size_t kLongestBody = std::size_t{64} << 20U;

    void feed(std::string_view bytes);
    /// Nothing until more has been fed.
    std::optional<Framed> next();

private:
    std::string pending_;
    std::size_t start_ = 0;              // of what is unread
    std::optional<std::size_t> length_;  // of the body whose header has been read
    std::string fault_;                  // of that header
};

std::string with_header(std::string_view body);

}  // namespace mlassay::lsp
