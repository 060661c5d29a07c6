#include "worker/zygote.h"

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/text.h"
#include "worker/process_tree.h"

namespace mlassay {
namespace {

constexpr double kStartSeconds = 60;
constexpr double kPreloadSeconds = 600;  // the first import of an uncompiled framework, on a slow disk
constexpr int kZygoteTickMilliseconds = 25;

Json as_json(const PreludeStep& step) {
    if (!step.module.empty()) return {{"module", step.module}};
    return {{"variable", step.variable}, {"value", step.value}, {"overwrite", step.overwrite}};
}

}  // namespace

Zygote::Zygote(const fs::path& executable, const ConfinedCommand& command, const Cancellation& cancellation)
    : Zygote(executable, command, cancellation, make_socket_pair()) {}

Zygote::Zygote(const fs::path& executable, const ConfinedCommand& command, const Cancellation& cancellation,
               DescriptorPair control)
    : cancellation_(cancellation), warden_(executable, command, control.theirs), control_(std::move(control.ours)) {
    control.theirs.close();
    const std::optional<Json> greeting = receive(after_seconds(kStartSeconds));
    cancellation_.throw_if_requested();
    if (!greeting) {
        const std::vector<std::string> said = read_lines(command.log);
        throw Error("{} did not start as Python 3.6 or later{}: name another interpreter with --python",
                    command.words[0], said.empty() ? "" : " (" + printable(abbreviate(said.back(), 300)) + ")");
    }
    process_ = greeting->at("pid");
}

std::size_t Zygote::preload(const Prelude& prelude, const fs::path& bytecode_cache) {
    Json steps = Json::array();
    for (const PreludeStep& step : prelude) steps.push_back(as_json(step));
    control_.send({{"prelude", std::move(steps)}, {"bytecode", bytecode_cache.string()}});
    const std::optional<Json> reply = receive(after_seconds(kPreloadSeconds));
    cancellation_.throw_if_requested();
    if (!reply) give_up();
    return reply ? member_or(*reply, "threaded_at", prelude.size()) : 0;
}

std::optional<pid_t> Zygote::fork(std::span<const int> descriptors) {
    control_.send_descriptors(descriptors);
    const std::optional<Json> reply = receive(after_seconds(kStartSeconds));
    if (!reply) give_up();
    cancellation_.throw_if_requested();
    return reply ? std::optional(reply->at("pid").get<pid_t>()) : std::nullopt;
}

std::optional<int> Zygote::child_status(Moment deadline) {
    const std::optional<Json> reply = receive(deadline);
    return reply ? std::optional(reply->at("status").get<int>()) : std::nullopt;
}

std::vector<pid_t> Zygote::session_processes() const {
    std::vector<pid_t> processes = descendants_of(warden_.process());
    std::erase(processes, process_);
    return processes;
}

void Zygote::kill_session() const { kill_descendants(warden_.process(), process_); }

std::optional<Json> Zygote::receive(Moment deadline) {
    while (true) {
        if (std::optional<Json> message = control_.receive()) return message;
        if (!control_.is_open() || cancellation_.requested() || Clock::now() >= deadline) return std::nullopt;
        wait_for_input({control_.descriptor()}, kZygoteTickMilliseconds);
    }
}

}  // namespace mlassay
