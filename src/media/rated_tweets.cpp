#include "media/rated_tweets.h"

#include <fmt/ranges.h>

#define ZLIB_CONST
#include <zlib.h>

#include <cmath>
#include <cstdlib>

#include "base/error.h"
#include "base/text.h"
#include "media/wording.h"

namespace mlassay {
namespace {

constexpr const char* kAddress =
    "https://raw.githubusercontent.com/cjhutto/vaderSentiment/44fc044cd877310ee8278a0eadf34bcd50d41d06/"
    "additional_resources/hutto_ICWSM_2014.tar.gz";
constexpr std::string_view kFile = "tweets_GroundTruth.txt";
constexpr std::size_t kFewestWords = 4;

std::string gunzip(std::string_view packed) {
    constexpr int kGzipWindow = 16 + MAX_WBITS;
    constexpr uInt kLargest = 16'000'000;  // it has 6 MB
    std::string bytes(kLargest, '\0');
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size())};
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = kLargest;
    const bool is_whole = inflateInit2(&stream, kGzipWindow) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (!is_whole) throw Error("the download is no whole gzip file");
    bytes.resize(stream.total_out);
    return bytes;
}

std::string ratings_in(std::string_view packed) {
    // A tar file has a block with the name and the size in octal before each member.
    constexpr std::size_t kBlock = 512;
    const std::string archive = gunzip(packed);
    for (std::size_t at = 0; at + kBlock <= archive.size();) {
        const std::size_t size = std::strtoul(archive.substr(at + 124, 12).c_str(), nullptr, 8);
        if (contains(archive.substr(at, 100), kFile)) return archive.substr(at + kBlock, size);
        at += kBlock * (1 + ((std::min(size, archive.size()) + kBlock - 1) / kBlock));
    }
    throw Error("the download lacks {}", kFile);
}

/// Ratings run from -4 to 4.
std::string label_for(double rating) {
    if (std::abs(rating) >= 1) return rating > 0 ? "positive" : "negative";
    return std::abs(rating) <= 0.4 ? "neutral" : "";
}

}  // namespace

std::vector<Sample> rated_tweets(WebClient& web) {
    const Credit credit{"VADER (Hutto and Gilbert, 2014)", "MIT"};
    const std::vector<std::string> obscenities = phrases("obscenities");
    std::vector<Sample> texts;
    for (const std::string& line : split(ratings_in(web.get(kAddress, credit, ratings_in)), '\n')) {
        const std::vector<std::string> fields = split(line, '\t');
        if (fields.size() != 3 || mentions_any(fields[2], obscenities)) continue;
        std::string text = encode_utf8(decode_utf8(fields[2]));
        text = replace_all(replace_all(replace_all(text, "&lt;", "<"), "&gt;", ">"), "&amp;", "&");
        std::vector<std::string> words = split_words(text);
        std::erase_if(words, [](const std::string& word) { return contains_any(word, {"@anonymous", "url_removed"}); });
        const std::string label = label_for(std::strtod(fields[1].c_str(), nullptr));
        if (label.empty() || words.size() < kFewestWords) continue;
        texts.push_back(
            text_sample(label, fmt::format("{}", fmt::join(words, " ")), "VADER text " + fields[0], credit));
    }
    return texts;
}

}  // namespace mlassay
