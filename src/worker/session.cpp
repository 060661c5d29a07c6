#include "worker/session.h"

#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>

#include "base/error.h"
#include "base/text.h"
#include "worker/process_tree.h"
#include "worker/stack_dump.h"

namespace mlassay {
namespace {

// At a few gigabytes a second, a hog gets some tens of megabytes past the cap between two looks.
constexpr int kWatchTickMilliseconds = 20;
constexpr double kTickSeconds = kWatchTickMilliseconds / 1000.0;
// A loop is known by being seen at two lines. One that spends two thirds of its time on one hides from 12 samples
// in 1 run of 130, and from 32 in 1 of 400,000.
constexpr int kStackSamples = 32;
constexpr std::size_t kLastWords = 2000;
constexpr int kDumpSignal = SIGXCPU;  // the runner dumps its stack at this one, which programs leave alone

std::string name_of_signal(int number) {
    constexpr std::array<std::pair<int, std::string_view>, 8> kNames{{{SIGSEGV, "SIGSEGV"},
                                                                      {SIGABRT, "SIGABRT"},
                                                                      {SIGBUS, "SIGBUS"},
                                                                      {SIGFPE, "SIGFPE"},
                                                                      {SIGILL, "SIGILL"},
                                                                      {SIGKILL, "SIGKILL"},
                                                                      {SIGTERM, "SIGTERM"},
                                                                      {SIGINT, "SIGINT"}}};
    const auto* known = std::ranges::find(kNames, number, &std::pair<int, std::string_view>::first);
    return known == kNames.end() ? fmt::format("signal {}", number) : std::string(known->second);
}

bool is_importing_library(const std::vector<Frame>& stack) {
    return std::ranges::any_of(stack, [](const Frame& frame) {
        return frame.function == "<module>" && contains(frame.place.file, "-packages/");
    });
}

Death lost(std::string how) { return {{.ending = Ending::lost, .detail = std::move(how)}, {}}; }

}  // namespace

Session::Session(Zygote& zygote, const Cancellation& cancellation, const Secrets* secrets)
    : Session(zygote, cancellation, secrets, make_socket_pair(), make_pipe(), make_pipe()) {}

Session::Session(Zygote& zygote, const Cancellation& cancellation, const Secrets* secrets, DescriptorPair messages,
                 DescriptorPair output, DescriptorPair dumps)
    : zygote_(zygote),
      cancellation_(cancellation),
      secrets_(secrets),
      messages_(std::move(messages.ours)),
      output_(std::move(output.ours)),
      dumps_(std::move(dumps.ours)) {
    const std::optional<pid_t> child =
        zygote_.fork(std::array{messages.theirs.get(), output.theirs.get(), dumps.theirs.get()});
    if (!child) throw Error("a worker could not start a process: the machine may be out of memory");
    process_ = *child;
}

Session::~Session() {
    try {
        constexpr double kDyingSeconds = 10;
        if (!status_) {
            kill(process_, SIGKILL);
            if (!zygote_.child_status(after_seconds(kDyingSeconds))) zygote_.give_up();
        }
        kill(-process_, SIGKILL);
        zygote_.kill_session();
    } catch (const std::exception&) {
        zygote_.give_up();  // its warden kills what is left
    }
}

std::variant<Json, Death> Session::exchange(const Json& request, const Limits& limits, const Answerer& answer) {
    messages_.limit_to(limits.sizes.message);
    output_.limit_to(limits.sizes.output);
    output_.take();
    last_request_ = Clock::now();
    send(request);
    try {
        return await_reply(limits, answer);
    } catch (const Error& error) {
        return lost(error.what());
    }
}

std::variant<Json, Death> Session::await_reply(const Limits& limits, const Answerer& answer) {
    Moment deadline = after_seconds(limits.seconds);
    Moment next_look = after_seconds(kTickSeconds);
    std::optional<double> waited_before;  // set once the timeout applies
    std::optional<double> waited_at_first_look;
    bool was_importing = false;
    while (true) {
        wait_for_input({messages_.descriptor(), output_.descriptor(), zygote_.descriptor()}, kWatchTickMilliseconds);
        while (std::optional<Json> message = receive()) {
            if (message->contains("ask")) {
                const Moment asked = Clock::now();
                send(answer ? answer(message->at("ask")) : Json::object());
                // A model or a real service takes its time, which is not the program's.
                if (seconds_since(asked) > kTickSeconds) deadline += Clock::now() - asked;
                break;  // a program that asks without end must still meet its limits
            }
            if (!message->contains("started")) return std::move(*message);
            deadline = after_seconds(limits.timeout.value_or(limits.seconds));
            waited_before = seconds_kept_waiting(process_);
        }
        output_.read();
        cancellation_.throw_if_requested();
        status_ = zygote_.child_status(Moment::min());
        if (status_) return ended();
        if (!zygote_.is_alive()) return lost("the program killed its worker");

        const Moment now = Clock::now();
        if (now < next_look) continue;
        next_look = after_seconds(kTickSeconds);
        if (exceeds(limits.memory)) return stopped(Ending::out_of_memory);
        if (now >= limits.deadline) return stopped(Ending::out_of_time);
        if (!waited_at_first_look) waited_at_first_look = seconds_kept_waiting(process_);
        // Time that a busy machine withheld is not the program's.
        if (now >= deadline &&
            seconds_since(deadline) >= seconds_kept_waiting(process_) - waited_before.value_or(*waited_at_first_look)) {
            if (!waited_before) return stopped(Ending::out_of_time);
            // Nor is that of a library's import, which happens once. The clock starts again when it is over.
            const bool is_importing =
                seconds_since(last_request_) < limits.seconds && is_importing_library(sample_stack());
            if (!std::exchange(was_importing, is_importing) && !is_importing) return stopped(Ending::timed_out);
            deadline = after_seconds(limits.timeout.value_or(0));
        }
    }
}

void Session::send(const Json& message) {
    std::string line = to_text(message);
    if (secrets_ != nullptr && contains(line, "${")) {
        Json restored = message;
        secrets_->restore_in(restored);
        read_secrets_.restore_in(restored);
        line = to_text(restored);
    }
    messages_.send_line(std::move(line));
}

std::optional<Json> Session::receive() {
    std::optional<Json> message = messages_.receive();
    for (; message && message->contains("reads"); message = messages_.receive())
        read_secrets_.take_in_settings(text_member(*message, "reads"));
    if (!message || secrets_ == nullptr) return message;
    if (member(member(*message, "ask"), "request").is_null()) {
        secrets_->hide_in(*message);
    } else {
        // A request may go on to a real service or model, which needs the names in it.
        secrets_->hide_in(*message, Secrecy::held);
    }
    read_secrets_.hide_in(*message);
    return message;
}

Death Session::stopped(Ending ending) {
    Death death{{.ending = ending}, {}};
    const int samples = ending == Ending::timed_out ? kStackSamples : 1;
    for (int sample = 0; sample < samples; ++sample) death.stacks.push_back(sample_stack());
    return death;
}

std::vector<Frame> Session::sample_stack() {
    dumps_.take();
    kill(process_, kDumpSignal);
    wait_for_input({dumps_.descriptor()}, 10 * kWatchTickMilliseconds);
    wait_for_input({}, kWatchTickMilliseconds / 2);  // the dump comes in many small writes
    return read_stack_dump(dumps_.take());
}

Death Session::ended() {
    const int status = status_.value_or(0);
    Death death{{.ending = WIFSIGNALED(status) ? Ending::signalled : Ending::exited}, {read_stack_dump(dumps_.take())}};
    if (WIFSIGNALED(status)) {
        death.trace.detail = name_of_signal(WTERMSIG(status));
    } else {
        death.trace.exit_status = WEXITSTATUS(status);
    }
    while (receive()) {  // it may have named a file just before its end
    }
    const std::string output =
        secrets_ == nullptr ? output_.take() : read_secrets_.hide(secrets_->hide(output_.take()));
    death.trace.output = trim(std::string_view(output).substr(output.size() - std::min(output.size(), kLastWords)));
    return death;
}

bool Session::exceeds(std::size_t memory) const {
    const std::vector<pid_t> processes = zygote_.session_processes();
    return resident_memory(processes) > memory && (processes.size() == 1 || proportional_memory(processes) > memory);
}

bool Session::is_worn(const Limits& limits) {
    // Looking costs more than a trivial case, and no case starts a process or fills memory as quickly as this.
    constexpr double kTrivialSeconds = 0.0005;
    if (usual_processes_ && seconds_since(last_request_) < kTrivialSeconds) return false;
    const std::size_t processes = zygote_.session_processes().size();
    if (!usual_processes_) usual_processes_ = processes;
    return processes > *usual_processes_ || exceeds(limits.memory / 2);
}

}  // namespace mlassay
