#include "net/download.h"

#include <curl/curl.h>
#include <dlfcn.h>

#include <cmath>
#include <memory>
#include <utility>

#include "base/clock.h"
#include "base/error.h"

namespace mlassay {
namespace {

// A run goes on without the file, so a dead network must cost little.
constexpr long kConnectSeconds = 4;
constexpr double kStalledSeconds = 5;
constexpr long kMostRedirects = 3;

/// Loaded only now, so that the executable starts without it. It is never unloaded, since TLS libraries don't allow
/// that.
void* load_curl() {
    for (const char* name : {"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"}) {
        if (void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL)) return library;
    }
    throw Error("libcurl is not installed");
}

template <typename Function>
Function* find(void* library, const char* name) {
    void* symbol = dlsym(library, name);
    if (symbol == nullptr) throw Error("the installed libcurl lacks {}", name);
    return reinterpret_cast<Function*>(symbol);  // NOLINT(cppcoreguidelines-pro-type-reinterpret-cast)
}

struct Sink {
    std::string* body;
    std::size_t room;
};

std::size_t append(char* bytes, std::size_t /*one*/, std::size_t count, void* destination) {
    auto& sink = *static_cast<Sink*>(destination);
    if (count > sink.room) return 0;
    sink.body->append(bytes, count);
    sink.room -= count;
    return count;
}

struct Transfer {
    const Cancellation* cancellation;
    curl_off_t done = 0;
    Moment last_byte = Clock::now();

    /// A search may take long over its first byte, so only a body that has begun can stall.
    [[nodiscard]] bool has_stalled() const { return done > 0 && seconds_since(last_byte) > kStalledSeconds; }
    [[nodiscard]] bool is_cancelled() const { return cancellation != nullptr && cancellation->requested(); }
};

int should_stop(void* watched, curl_off_t /*total*/, curl_off_t done, curl_off_t /*to_send*/, curl_off_t /*sent*/) {
    auto& transfer = *static_cast<Transfer*>(watched);
    if (std::exchange(transfer.done, done) != done) transfer.last_byte = Clock::now();
    return transfer.is_cancelled() || transfer.has_stalled() ? 1 : 0;
}

/// Started once, since older versions can't do that on two threads at a time.
void* started_curl() {
    static void* const curl = [] {
        void* library = load_curl();
        find<CURLcode(long)>(library, "curl_global_init")(CURL_GLOBAL_DEFAULT);
        return library;
    }();
    return curl;
}

}  // namespace

HttpReply http_get(const std::string& address, const HttpOptions& options) {
    if (!address.starts_with("https://") && !address.starts_with("http://"))
        throw Error("{} is no HTTP address", address);
    void* curl = started_curl();
    const std::unique_ptr<CURL, void (*)(CURL*)> handle(find<CURL*()>(curl, "curl_easy_init")(),
                                                        find<void(CURL*)>(curl, "curl_easy_cleanup"));
    if (!handle) throw Error("libcurl can't start");
    const auto set = [&, setopt = find<CURLcode(CURL*, CURLoption, ...)>(curl, "curl_easy_setopt")](
                         CURLoption option, auto value) { setopt(handle.get(), option, value); };
    HttpReply reply;
    Sink sink{&reply.body, options.largest.amount()};
    Transfer transfer{options.cancellation};
    set(CURLOPT_URL, address.c_str());
    set(CURLOPT_USERAGENT, options.user_agent.c_str());
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, kMostRedirects);
    set(CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
    set(CURLOPT_TIMEOUT_MS, std::lround(1000 * options.longest_seconds));
    set(CURLOPT_WRITEFUNCTION, &append);
    set(CURLOPT_WRITEDATA, &sink);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFOFUNCTION, &should_stop);
    set(CURLOPT_XFERINFODATA, &transfer);
    const CURLcode result = find<CURLcode(CURL*)>(curl, "curl_easy_perform")(handle.get());
    if (result == CURLE_ABORTED_BY_CALLBACK && transfer.is_cancelled()) throw Cancelled();

    const auto get = find<CURLcode(CURL*, CURLINFO, ...)>(curl, "curl_easy_getinfo");
    curl_off_t retry_after = 0;
    get(handle.get(), CURLINFO_RESPONSE_CODE, &reply.status);
    get(handle.get(), CURLINFO_RETRY_AFTER, &retry_after);
    reply.retry_after = static_cast<double>(retry_after);
    reply.is_too_large = result == CURLE_WRITE_ERROR;
    if (reply.is_too_large) {
        reply.failure = "it is larger than " + options.largest.text();
    } else if (result == CURLE_ABORTED_BY_CALLBACK) {
        reply.failure = "its reply stopped midway";
    } else if (result != CURLE_OK) {
        reply.failure = find<const char*(CURLcode)>(curl, "curl_easy_strerror")(result);
    }
    return reply;
}

std::string download(const std::string& address, const SizeLimit& largest) {
    HttpReply reply = http_get(address, {.largest = largest});
    if (!reply.failure.empty()) throw Error("{}: {}", address, reply.failure);
    if (reply.status != 200) throw Error("{}: HTTP error {}", address, reply.status);
    return std::move(reply.body);
}

}  // namespace mlassay
