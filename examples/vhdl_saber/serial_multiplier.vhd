-- Schoolbook product modulo 2^Bits and x^N + 1, one term a cycle, on a RAM that holds a, then b.
-- It copies a into a RAM of its own, and then reads all of b for each coefficient that it writes.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity serial_multiplier is
  generic (LogN, Bits : positive);
  port (
    clk, reset, start : in  std_logic;
    done              : out std_logic;
    read_addr         : out unsigned(LogN downto 0);
    read_data         : in  unsigned(Bits - 1 downto 0);  -- one cycle after read_addr
    write_en          : out std_logic;
    write_addr        : out unsigned(LogN - 1 downto 0);
    write_data        : out unsigned(Bits - 1 downto 0)
  );
end entity;

architecture rtl of serial_multiplier is
  type state_t is (Idle, Copy, Multiply);
  type ram_t is array (0 to 2 ** LogN - 1) of unsigned(Bits - 1 downto 0);

  signal a                : ram_t;
  signal state, state_q   : state_t;  -- _q: of the step whose read_data is at hand
  signal i, i_q, k, k_q   : unsigned(LogN - 1 downto 0);  -- the term a[k - i] * b[i] of c[k]
  signal a_q, term, sum_q : unsigned(Bits - 1 downto 0);
begin
  read_addr  <= '1' & i when state = Multiply else '0' & i;
  term       <= resize(a_q * read_data, Bits);
  write_data <= sum_q - term when i_q > k_q else sum_q + term;
  write_addr <= k_q;
  write_en   <= and i_q when state_q = Multiply else '0';
  done       <= write_en and (and k_q);

  memory : process (clk) begin
    if rising_edge(clk) then
      if state_q = Copy then
        a(to_integer(i_q)) <= read_data;
      end if;
      a_q <= a(to_integer(k - i));
    end if;
  end process;

  control : process (clk) begin
    if rising_edge(clk) then
      state_q <= state;
      i_q     <= i;
      k_q     <= k;
      i       <= i + 1;
      sum_q   <= write_data when state_q = Multiply and write_en = '0' else (others => '0');
      case state is
        when Copy =>
          if and i then
            state <= Multiply;
          end if;
        when Multiply =>
          if and i then
            k     <= k + 1;
            state <= Idle when and k else Multiply;
          end if;
        when others =>
          i     <= (others => '0');
          k     <= (others => '0');
          state <= Copy when start else Idle;
      end case;
      if reset then
        state <= Idle;
      end if;
    end if;
  end process;
end architecture;
