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
    if (!step.module.empty()) return {{"module", step.module}, {"is_other", step.is_other}};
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
    stack_.push_back(greeting->at("pid"));
    if (!receive(after_seconds(kPreloadSeconds))) give_up();  // it has imported the runner
    cancellation_.throw_if_requested();
}

Zygote::Pushed Zygote::push(const Prelude& steps) {
    Json listed = Json::array();
    for (const PreludeStep& step : steps) listed.push_back(as_json(step));
    control_.send({{"push", std::move(listed)}});
    const std::optional<Json> reply = receive(after_seconds(kPreloadSeconds));
    if (!reply) give_up();
    cancellation_.throw_if_requested();
    if (reply && reply->contains("pid")) {
        stack_.push_back(reply->at("pid"));
        return {.is_kept = true};
    }
    const std::size_t status = reply ? member_or(*reply, "left", std::size_t{1}) : 1;
    return status == 0 ? Pushed{} : Pushed{.unsafe = std::min(status, steps.size()) - 1};
}

void Zygote::pop() {
    control_.send({{"pop", true}});
    stack_.pop_back();
    if (!receive(after_seconds(kStartSeconds))) give_up();
    cancellation_.throw_if_requested();
}

std::optional<pid_t> Zygote::fork(std::span<const int> descriptors) {
    control_.send_descriptors(descriptors);
    const std::optional<Json> reply = receive(after_seconds(kStartSeconds));
    const bool has_forked = reply && reply->contains("pid");
    if (!has_forked) give_up();
    cancellation_.throw_if_requested();
    return has_forked ? std::optional(reply->at("pid").get<pid_t>()) : std::nullopt;
}

std::optional<int> Zygote::child_status(Moment deadline) {
    const std::optional<Json> reply = receive(deadline);
    if (reply && reply->contains("status")) return reply->at("status").get<int>();
    if (reply) give_up();  // the one below tells that the top has ended
    return std::nullopt;
}

std::vector<pid_t> Zygote::session_processes() const {
    std::vector<pid_t> processes = descendants_of(warden_.process());
    for (const pid_t own : stack_) std::erase(processes, own);
    return processes;
}

void Zygote::kill_session() const { kill_descendants(warden_.process(), stack_); }

std::optional<Json> Zygote::receive(Moment deadline) {
    while (true) {
        if (std::optional<Json> message = control_.receive()) return message;
        if (!is_alive() || cancellation_.requested() || Clock::now() >= deadline) return std::nullopt;
        wait_for_input({control_.descriptor()}, kZygoteTickMilliseconds);
    }
}

}  // namespace mlassay
