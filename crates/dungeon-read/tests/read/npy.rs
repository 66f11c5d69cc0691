use dungeon_read::{Options, read};

use crate::{assert_reads, assert_refuses, legend, wall};

/// A version 1.0 file, with the header padded as NumPy pads it.
fn npy(item: &str, fortran_order: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran_order { "True" } else { "False" };
    let header = format!("{{'descr': {item}, 'fortran_order': {order}, 'shape': {shape}, }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes(), data].concat()
}

fn row<T: Copy, const N: usize>(item: &str, values: &[T], bytes: fn(T) -> [u8; N]) -> Vec<u8> {
    let data: Vec<u8> = values.iter().copied().flat_map(bytes).collect();
    npy(&format!("'{item}'"), false, &format!("(1, {})", values.len()), &data)
}

#[test]
fn reads_every_type_and_order() {
    let version_2 = b"\x93NUMPY\x02\x00\x39\x00\x00\x00{'descr': '|u1', 'fortran_order': False, 'shape': (1L,1)}\x07";
    let cases = [
        (row("|i1", &[-128, 5], i8::to_le_bytes), "-128 5"),
        (row("|u1", &[255, 5], u8::to_le_bytes), "255 5"),
        (row("|b1", &[1, 0], u8::to_le_bytes), "1 0"),
        (row(">i2", &[-300, 5], i16::to_be_bytes), "-300 5"),
        (row("<u2", &[65535, 5], u16::to_le_bytes), "65535 5"),
        (row("<i4", &[i32::MIN, 5], i32::to_le_bytes), "-2147483648 5"),
        (row(">i4", &[-2, 5], i32::to_be_bytes), "-2 5"),
        (row("<i8", &[-2, 2_147_483_647], i64::to_le_bytes), "-2 2147483647"),
        (row(">u8", &[2, 5], u64::to_be_bytes), "2 5"),
        (row("<f2", &[0xC000, 0x7BFF, 0x8000], u16::to_le_bytes), "-2 65504 0"),
        (row(">f4", &[-2.0, 5.0], f32::to_be_bytes), "-2 5"),
        (row("<f8", &[-0.0, 5.0], f64::to_le_bytes), "0 5"),
        (npy("'|i1'", true, "(2, 3)", &[1, 4, 2, 5, 3, 6]), "1 2 3/4 5 6"),
        (version_2.into(), "7"),
    ];
    assert_reads(&Options::default(), &cases);
}

#[test]
fn transposes_across_blocks() {
    let (rows, cols) = (70, 131);
    let data: Vec<u8> = (0..cols)
        .flat_map(|col| (0..rows).map(move |row| row * cols + col))
        .flat_map(i32::to_le_bytes)
        .collect();
    let file = npy("'<i4'", true, &format!("({rows}, {cols})"), &data);
    let input = read(&file, &Options::default()).unwrap();
    assert!(input.items[0].grid.as_slice().iter().copied().eq(0..rows * cols));
}

#[test]
#[cfg(target_endian = "little")]
fn borrows_32_bit_rows_when_they_are_aligned() {
    let file = row("<i4", &[-2, 5], i32::to_le_bytes);
    let mut words = vec![0_i32; file.len()];
    let buffer: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
    for offset in 0..2 {
        let bytes = &mut buffer[offset..][..file.len()];
        bytes.copy_from_slice(&file);
        let input = read(bytes, &Options::default()).unwrap();
        let rooms = input.items[0].grid.as_slice();
        assert_eq!(rooms, [-2, 5]);
        assert_eq!(bytes.as_ptr_range().contains(&rooms.as_ptr().cast()), offset == 0);
    }
}

#[test]
fn reads_walls_and_tiles() {
    assert_reads(&wall("nan"), &[(row("<f8", &[f64::NAN, 5.0], f64::to_le_bytes), "# 5")]);
    assert_reads(&wall("-9999"), &[(row("<i4", &[-9999, 5], i32::to_le_bytes), "# 5")]);
    assert_reads(
        &wall("-3.4028235e38"),
        &[(row("<f4", &[f32::MIN, 5.0], f32::to_le_bytes), "# 5")],
    );
    let tiles = row("|u1", &[2, 1, 4], u8::to_le_bytes);
    assert_reads(&legend("1=wall 2=start 4=-10"), &[(&tiles, "S # -10")]);
    assert_refuses(&legend("1=wall 2=start"), &[(&tiles, "room 0,2: `4` is not in the legend")]);
}

#[test]
fn refuses_what_is_no_grid() {
    let cases = [
        (row("<f8", &[1.0, 2.5], f64::to_le_bytes), "room 0,1: `2.5` is not a whole number"),
        (row("<f4", &[f32::NAN], f32::to_le_bytes), "--wall nan"),
        (row("<u4", &[u32::MAX], u32::to_le_bytes), "`4294967295` does not fit"),
        (row("<i8", &[i64::MIN], i64::to_le_bytes), "does not fit"),
        (npy("'<i4'", false, "(2, 2)", &[0; 15]), "claims 2 x 2 rooms, but the file holds 3"),
        (npy("'<i4'", false, "(4294967296, 4294967296)", &[]), "too large"),
        (npy("'|i1'", false, "(1, 500000001)", &[]), "a side may be 500000000"),
        (npy("'<i4'", false, "(0, 3)", &[]), "no rooms"),
        (npy("'|i1'", false, "(3,)", &[0; 3]), "1 dimension,"),
        (npy("'|i1'", false, "(1, 1, 1)", &[0]), "3 dimensions"),
        (npy("'|i1'", false, "(-1, 1)", &[0]), "damaged"),
        (npy("'|O'", false, "(1, 1)", &[0]), "`|O`"),
        (npy("'<c8'", false, "(1, 1)", &[0; 8]), "`<c8`"),
        (npy("[('a', '<i4')]", false, "(1, 1)", &[0; 4]), "records"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff{".into(), "cut short"),
        (b"\x93NUMPY".into(), "cut short"),
    ];
    assert_refuses(&Options::default(), &cases);
}
