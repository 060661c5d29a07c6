#pragma once

#include <optional>

#include "base/cancellation.h"
#include "base/clock.h"
#include "model/target.h"
#include "worker/channel.h"
#include "worker/warden.h"

namespace mlassay {

/// The confined interpreter that imports the frameworks once and forks the sessions.
class Zygote {
public:
    /// Throws `Error` where the interpreter doesn't start, or is too old.
    Zygote(const fs::path& executable, const ConfinedCommand& command, const Cancellation& cancellation);

    /// Must be called once, before any fork. Gives how many of the steps are safe to fork after.
    /// Unless that is all of them, this zygote is spoiled.
    std::size_t preload(const Prelude& prelude, const fs::path& bytecode_cache);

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
    pid_t process_ = 0;
    bool is_unresponsive_ = false;
};

}  // namespace mlassay
