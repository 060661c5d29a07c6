#include <unistd.h>

#include "base/error.h"
#include "model/recipe.h"
#include "model/signature.h"
#include "model/trace.h"
#include "scan/outline.h"
#include "services/responder.h"
#include "targets.h"
#include "worker/channel.h"
#include "worker/stack_dump.h"

namespace mlassay::fuzz {
namespace {

void use_signature(const Json& callees) {
    const Signature signature = read_signature(callees, {}, {});
    for (const Value& value : first_values(*signature.domain, 3)) make_recipe(*signature.domain, value);
}

void use(const Json& message) {
    static const Catalogue known({});
    try {
        if (message.contains("ask")) {
            Responder(known, {{{}}}, simplest).respond(message.at("ask"));
        } else if (message.contains("loaded")) {
            use_signature(member(message.at("loaded"), "callees"));
        } else if (message.contains("functions")) {
            read_outline("app.py", message);
        } else {
            read_trace(message);
        }
        // NOLINTBEGIN(bugprone-empty-catch): each of these blocks one target, with its reason
    } catch (const AnnotationError&) {
    } catch (const Untestable&) {
    } catch (const Json::exception&) {
    }
    // NOLINTEND(bugprone-empty-catch)
}

}  // namespace

void worker_protocol(std::string_view bytes) {
    constexpr std::size_t kRoomInSocket = 60'000;
    bytes = bytes.substr(0, kRoomInSocket);
    read_stack_dump(bytes);
    DescriptorPair ends = make_socket_pair();
    require(write(ends.theirs.get(), bytes.data(), bytes.size()) == std::ssize(bytes), "the socket takes the input");
    ends.theirs.close();
    Channel channel(std::move(ends.ours));
    try {
        while (const std::optional<Json> message = channel.receive()) use(*message);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a clear refusal
    }
}

}  // namespace mlassay::fuzz
