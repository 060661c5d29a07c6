#include "lsp/framing.h"
#include "lsp/message.h"
#include "targets.h"

namespace mlassay::fuzz {
namespace {

std::vector<lsp::Framed> frames_in(std::string_view bytes, std::size_t chunk) {
    lsp::FrameReader reader;
    std::vector<lsp::Framed> frames;
    for (std::size_t at = 0; at < bytes.size(); at += chunk) {
        reader.feed(bytes.substr(at, chunk));
        while (std::optional<lsp::Framed> frame = reader.next()) frames.push_back(std::move(*frame));
    }
    return frames;
}

}  // namespace

void lsp_framing(std::string_view bytes) {
    const std::vector<lsp::Framed> frames = frames_in(bytes, bytes.size());
    require(frames == frames_in(bytes, 1 + (bytes.size() % 61)), "the chunks' size changes nothing");
    for (const lsp::Framed& frame : frames) lsp::parse_message(frame.body);
    require(frames_in(lsp::with_header(bytes), 4096) == std::vector{lsp::Framed{std::string(bytes), ""}},
            "any body comes through");
    lsp::parse_message(bytes);
}

}  // namespace mlassay::fuzz
