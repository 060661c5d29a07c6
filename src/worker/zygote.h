#pragma once

#include <optional>

#include "base/cancellation.h"
#include "base/clock.h"
#include "model/target.h"
#include "worker/channel.h"
#include "worker/warden.h"

namespace mlassay {

/// The confined interpreter that imports libraries once and forks the sessions. It is a stack of processes, each a
/// fork of the one below, so that imports can be taken back.
class Zygote {
public:
    /// Throws `Error` where the interpreter doesn't start, or is too old.
    Zygote(const fs::path& executable, const ConfinedCommand& command, const Cancellation& cancellation);

    struct Pushed {
        bool is_kept = false;               // not where the steps changed nothing, or one was unsafe
        std::optional<std::size_t> unsafe;  // the step that started a thread or ended the process
    };
    /// Takes the steps in a new process on top. They set one variable, or import parts of one package.
    Pushed push(const Prelude& steps);
    void pop();

    /// The child gets the descriptors. Nothing if the zygote is gone.
    std::optional<pid_t> fork(std::span<const int> descriptors);

    /// The child's wait status, once it has ended.
    std::optional<int> child_status(Moment deadline);

    /// Everything that the last child started.
    [[nodiscard]] std::vector<pid_t> session_processes() const;
    void kill_session() const;

    [[nodiscard]] int descriptor() const { return control_.descriptor(); }
    [[nodiscard]] bool is_alive() const { return control_.is_open() && !is_unresponsive_; }
    void give_up() { is_unresponsive_ = true; }

private:
    Zygote(const fs::path& executable, const ConfinedCommand& command, const Cancellation& cancellation,
           DescriptorPair control);

    std::optional<Json> receive(Moment deadline);

    const Cancellation& cancellation_;
    Warden warden_;
    Channel control_;
    std::vector<pid_t> stack_;
    bool is_unresponsive_ = false;
};

}  // namespace mlassay
