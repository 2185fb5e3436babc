//! Holds a file open as Excel does, so that others can only read it, until its input ends.

use std::io::{self, Read};
use std::os::windows::fs::OpenOptionsExt;
use std::{env, fs};

const FILE_SHARE_READ: u32 = 1;

fn main() -> io::Result<()> {
    let path = env::args_os().nth(1).ok_or(io::ErrorKind::InvalidInput)?;
    let _file = fs::File::options().read(true).write(true).share_mode(FILE_SHARE_READ).open(path)?;
    println!("open");
    io::stdin().read_to_end(&mut Vec::new())?;
    Ok(())
}
