#include "net/web_client.h"

#include "base/error.h"
#include "base/text.h"
#include "net/address.h"

namespace mlassay {
namespace {

constexpr int kAttempts = 3;
constexpr double kLongestPause = 60;
constexpr double kBusyPause = 5;  // the least that Wikimedia asks for
constexpr int kDeepestJson = 64;

struct Allowance {
    std::string site;
    std::size_t per_minute;
};

/// As published for clients without a key.
Allowance allowance_for(const std::string& host, bool has_contact) {
    constexpr std::size_t kForFiles = 120;
    if (host == "api.openverse.org") return {host, 20};
    if (is_one_of(host, {"commons.wikimedia.org", "en.wikipedia.org", "www.wikidata.org"}))
        return {"Wikimedia", has_contact ? 200U : 10U};
    return {host, host == "query.wikidata.org" ? 10 : kForFiles};
}

std::string read_contact() {
    std::string contact(trim(environment_variable("MLASSAY_CONTACT")));
    std::erase_if(contact, [](char letter) { return letter < ' ' || letter > '~'; });  // it goes into a header
    return contact;
}

Json parse_reply(std::string_view body) {
    const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > kDeepestJson) throw Error("its reply is nested too deeply");
        return true;
    };
    return Json::parse(body, limit_depth, false);
}

}  // namespace

WebClient::WebClient(const fs::path& cache, const Timing& timing, const Cancellation* cancellation,
                     const SizeLimit& largest)
    : cache_(cache),
      pacer_(timing, cancellation),
      contact_(read_contact()),
      options_{fmt::format("mlassay ({}) libcurl", contact_.empty() ? "a testing tool" : contact_),
               timing.longest_request, cancellation, largest} {}

std::string WebClient::get(const std::string& address, const Credit& credit, const Check& check) {
    if (are_downloads_forbidden()) throw Error("MLASSAY_DOWNLOAD_BASE is `none`");
    if (host_of(address).empty()) throw Error("{} is no HTTP address", abbreviate(address, 80));
    // By the address that is really asked, so that a mirror's replies never stand for the site's.
    const std::string key = rerouted(address);
    if (std::optional<std::string> kept = cache_.find(key)) return std::move(*kept);
    std::string body = fetch(address, check);
    try {
        cache_.keep(key, body, credit);
    } catch (const Error& error) {
        const std::scoped_lock lock(mutex_);
        cache_failure_ = error.what();
    }
    return body;
}

std::string WebClient::fetch(const std::string& address, const Check& check) {
    const std::string host = host_of(address);
    const auto [site, per_minute] = allowance_for(host, !contact_.empty());
    for (int attempt = 1;; ++attempt) {
        pacer_.wait_for_turn(site, per_minute);
        HttpReply reply = http_get(rerouted(address), options_);
        const bool is_busy = reply.status == 429 || reply.status == 503;
        if (reply.status == 200 && reply.failure.empty()) {
            check(reply.body);
            return std::move(reply.body);
        }
        std::string reason = fmt::format("{}: {}", host, reply.failure);
        if (reply.failure.empty())
            reason += is_busy ? "it asks for fewer requests" : fmt::format("HTTP error {}", reply.status);
        if (reply.status == 403 && contact_.empty() && contains(host, ".wiki"))
            reason += " (it wants a contact: set MLASSAY_CONTACT to an address of yours)";
        const bool may_pass = is_busy || reply.status >= 500 || (!reply.failure.empty() && !reply.is_too_large);
        // Without a status there is mostly no network, and each try costs seconds.
        const bool is_last = attempt >= (reply.status == 0 ? 2 : kAttempts) || reply.retry_after > kLongestPause;
        if (is_last && (is_busy || reply.status == 0)) pacer_.give_up(site, reason);
        if (is_last || !may_pass) throw Error("{}", reason);
        if (reply.status != 0) pacer_.pause(site, std::max(reply.retry_after, attempt * (is_busy ? kBusyPause : 1)));
    }
}

Json WebClient::get_json(const std::string& address, const Credit& credit,
                         std::initializer_list<const char*> expected) {
    return parse_reply(get(address, credit, [&](std::string_view body) {
        const Json reply = parse_reply(body);
        const Json& error = member(reply, "error");
        if (!error.is_null())
            throw Error("{}: {}", host_of(address),
                        abbreviate(to_text(error.contains("info") ? error["info"] : error), 200));
        if (std::ranges::none_of(expected, [&](const char* key) { return reply.contains(key); }))
            throw Error("{}: its reply is not the JSON of its API", host_of(address));
    }));
}

std::string WebClient::cache_failure() const {
    const std::scoped_lock lock(mutex_);
    return cache_failure_;
}

}  // namespace mlassay
