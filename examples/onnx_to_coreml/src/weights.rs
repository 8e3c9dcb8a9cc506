//! The file of weights: a header, and then for each tensor a record and its elements. Each of
//! those starts at a multiple of 64 bytes.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::Path,
};

use crate::proto::Blob;

const PLACE: &str = "weights/weight.bin";
const ALIGNMENT: u64 = 64;
const FORMAT_VERSION: u32 = 2;
const RECORD_MARK: u32 = 0xdead_beef;

pub struct Weights {
    file: File,
    count: u32,
}

impl Weights {
    /// Starts the file for a model in this folder.
    pub fn create(folder: &Path) -> io::Result<Self> {
        let path = folder.join(PLACE);
        fs::create_dir_all(path.with_file_name(""))?;
        let mut file = File::create(path)?;
        file.write_all(&[0; ALIGNMENT as usize])?;
        Ok(Self { file, count: 0 })
    }

    /// Adds elements of the type that has this code, and tells where they are.
    pub fn add(&mut self, code: u32, elements: &[u8]) -> io::Result<Blob> {
        let offset = self.file.stream_position()?.next_multiple_of(ALIGNMENT);
        let mut record = [RECORD_MARK, code].map(u32::to_le_bytes).concat();
        record.extend([elements.len() as u64, offset + ALIGNMENT].map(u64::to_le_bytes).concat());
        record.resize(ALIGNMENT as usize, 0);

        self.file.seek(io::SeekFrom::Start(offset))?;
        self.file.write_all(&record)?;
        self.file.write_all(elements)?;
        self.count += 1;
        Ok(Blob { file_name: format!("@model_path/{PLACE}"), offset })
    }

    /// Fills in the header.
    pub fn finish(mut self) -> io::Result<()> {
        self.file.rewind()?;
        self.file.write_all(&[self.count, FORMAT_VERSION].map(u32::to_le_bytes).concat())
    }
}
