#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "base/json.h"
#include "net/download.h"
#include "net/pacer.h"
#include "net/web_cache.h"

namespace mlassay {

/// A polite HTTP client with a cache. Usable from several threads.
///
/// It keeps to each site's rate, waits as long as a site asks up to a minute, and leaves a site alone once that
/// refuses or can't be reached.
class WebClient {
public:
    /// Throws `Error` for a body that is of no use, which is then not kept.
    using Check = std::function<void(std::string_view body)>;

    WebClient(const fs::path& cache, const Timing& timing, const Cancellation* cancellation,
              const SizeLimit& largest = SizeLimits().file);

    /// These throw `Error` and `Cancelled`.
    std::string get(const std::string& address, const Credit& credit, const Check& check);
    /// An object that has one of the members in `expected`. An `error` in it, as MediaWiki sends them, is a failure.
    Json get_json(const std::string& address, const Credit& credit, std::initializer_list<const char*> expected);

    /// Why downloads could not be kept, or nothing.
    [[nodiscard]] std::string cache_failure() const;

private:
    std::string fetch(const std::string& address, const Check& check);

    WebCache cache_;
    Pacer pacer_;
    std::string contact_;
    HttpOptions options_;
    mutable std::mutex mutex_;
    std::string cache_failure_;
};

}  // namespace mlassay
