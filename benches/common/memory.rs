//! What the system says of this process's memory.

/// In megabytes, or 0 where the system does not say. `VmRSS` is what it holds, and `VmHWM` the most that it has.
pub fn megabytes(measure: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.split_whitespace().skip_while(|word| word.strip_suffix(':') != Some(measure)).nth(1);
    kilobytes.and_then(|word| word.parse::<f64>().ok()).unwrap_or(0.0) * 1024.0 / 1e6
}
