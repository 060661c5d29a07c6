#pragma once

#include <functional>
#include <optional>
#include <variant>

#include "model/trace.h"
#include "worker/secrets.h"
#include "worker/zygote.h"

namespace mlassay {

struct Limits {
    double seconds = 0;             // of budget
    std::optional<double> timeout;  // takes the budget's place once the runner says that the call has started
    std::size_t memory = 0;         // in bytes
    Moment deadline = kNever;       // of the whole run
    SizeLimits sizes;
};

/// Answers what the program asks while it runs.
using Answerer = std::function<Json(const Json& question)>;

/// How a request ended without a reply.
struct Death {
    Trace trace;                             // without frames
    std::vector<std::vector<Frame>> stacks;  // where it died, or samples of where it was stuck; paths are absolute
};

/// One forked process. It and all that it started are killed with this object.
class Session {
public:
    /// The secrets are hidden in all that it says. One that runs none of the user's code needs none.
    /// Throws `Error` if the zygote is gone.
    Session(Zygote& zygote, const Cancellation& cancellation, const Secrets* secrets);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// After a `Death`, the session is of no more use.
    std::variant<Json, Death> exchange(const Json& request, const Limits& limits, const Answerer& answer = {});

    /// Whether it has come to hold much memory, or more processes than at the first call of this.
    bool is_worn(const Limits& limits);

private:
    Session(Zygote& zygote, const Cancellation& cancellation, const Secrets* secrets, DescriptorPair messages,
            DescriptorPair output, DescriptorPair dumps);

    std::variant<Json, Death> await_reply(const Limits& limits, const Answerer& answer);
    void send(const Json& message);
    std::optional<Json> receive();
    Death stopped(Ending ending);
    Death ended();
    std::vector<Frame> sample_stack();
    [[nodiscard]] bool exceeds(std::size_t memory) const;

    Zygote& zygote_;
    const Cancellation& cancellation_;
    const Secrets* secrets_;
    Secrets read_secrets_;  // of the files that this process has read
    Channel messages_;
    Tail output_;
    Tail dumps_;
    pid_t process_ = 0;
    std::optional<int> status_;
    std::optional<std::size_t> usual_processes_;
    Moment last_request_;
};

}  // namespace mlassay
