#include "net/download.h"

#include <curl/curl.h>
#include <dlfcn.h>

#include <memory>

#include "base/error.h"

namespace mlassay {
namespace {

constexpr std::size_t kLargestBody = 20'000'000;
// A run goes on without the file, so a dead network must cost little.
constexpr long kConnectSeconds = 4;
constexpr long kStalledSeconds = 5;
constexpr long kWholeSeconds = 30;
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

std::size_t append(char* bytes, std::size_t /*one*/, std::size_t count, void* destination) {
    auto& body = *static_cast<std::string*>(destination);
    if (body.size() + count > kLargestBody) return 0;
    body.append(bytes, count);
    return count;
}

}  // namespace

std::string download(const std::string& address) {
    if (!address.starts_with("https://") && !address.starts_with("http://"))
        throw Error("{} is no HTTP address", address);
    void* curl = load_curl();
    const std::unique_ptr<CURL, void (*)(CURL*)> handle(find<CURL*()>(curl, "curl_easy_init")(),
                                                        find<void(CURL*)>(curl, "curl_easy_cleanup"));
    if (!handle) throw Error("libcurl can't start");
    const auto set = [&, setopt = find<CURLcode(CURL*, CURLoption, ...)>(curl, "curl_easy_setopt")](
                         CURLoption option, auto value) { setopt(handle.get(), option, value); };
    std::string body;
    set(CURLOPT_URL, address.c_str());
    set(CURLOPT_USERAGENT, "mlassay");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, kMostRedirects);
    set(CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, kStalledSeconds);
    set(CURLOPT_TIMEOUT, kWholeSeconds);
    set(CURLOPT_WRITEFUNCTION, &append);
    set(CURLOPT_WRITEDATA, &body);
    const CURLcode result = find<CURLcode(CURL*)>(curl, "curl_easy_perform")(handle.get());
    if (result == CURLE_WRITE_ERROR) throw Error("{} is larger than the limit of 20 MB", address);
    if (result != CURLE_OK)
        throw Error("{}: {}", address, find<const char*(CURLcode)>(curl, "curl_easy_strerror")(result));
    return body;
}

}  // namespace mlassay
