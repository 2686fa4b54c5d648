import { EXTENSIONS } from '../db/extras.ts';

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The parser's node types that a plain SELECT can consist of. */
export const NODES = words(`
  SelectStmt ResTarget ColumnRef A_Star A_Const A_Expr A_ArrayExpr A_Indirection A_Indices BoolExpr BooleanTest NullTest
  CaseExpr CaseWhen CoalesceExpr MinMaxExpr RowExpr SubLink TypeCast CollateClause FuncCall NamedArgExpr SQLValueFunction
  GroupingFunc GroupingSet SortBy WindowDef RangeVar RangeSubselect RangeFunction JoinExpr ColumnDef CommonTableExpr
  List String Integer Float Boolean
  JsonObjectConstructor JsonArrayConstructor JsonArrayQueryConstructor JsonObjectAgg JsonArrayAgg JsonKeyValue
  JsonValueExpr JsonIsPredicate JsonFuncExpr JsonArgument JsonParseExpr JsonScalarExpr JsonSerializeExpr`);

/**
 * Functions of their arguments alone, besides the clock and random(). None takes SQL.
 * Only pg_input_is_valid names an object, a type, which the guard holds to TYPES.
 */
export const FUNCTIONS = words(`
  count sum avg min max any_value array_agg string_agg bool_and bool_or every bit_and bit_or bit_xor
  stddev stddev_pop stddev_samp variance var_pop var_samp corr covar_pop covar_samp mode percentile_cont percentile_disc
  regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy

  row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value

  abs cbrt ceil ceiling degrees div erf erfc exp factorial floor gcd lcm ln log log10 min_scale mod pi pow power radians
  random round scale sign sqrt trim_scale trunc width_bucket num_nulls num_nonnulls
  sin cos tan cot asin acos atan atan2 sind cosd tand cotd asind acosd atand atan2d sinh cosh tanh asinh acosh atanh

  age clock_timestamp date date_add date_bin date_part date_subtract date_trunc extract isfinite justify_days
  justify_hours justify_interval make_date make_interval make_time make_timestamp make_timestamptz now overlaps
  statement_timestamp timezone to_char to_date to_number to_timestamp transaction_timestamp
  daterange tsrange tstzrange numrange int4range int8range isempty lower_inc upper_inc lower_inf upper_inf range_agg range_merge

  ascii bit_length btrim char_length character_length chr concat concat_ws decode encode format initcap is_normalized left
  length like_escape lower lpad ltrim md5 normalize octet_length overlay position quote_ident quote_literal quote_nullable
  repeat replace reverse right rpad rtrim sha256 similar_to_escape split_part starts_with string_to_array string_to_table
  strpos substr substring text to_hex translate unistr upper

  pg_input_is_valid ${Object.values(EXTENSIONS).flat().join(' ')}

  regexp_count regexp_instr regexp_like regexp_match regexp_matches regexp_replace regexp_split_to_array
  regexp_split_to_table regexp_substr

  array_append array_cat array_dims array_fill array_length array_lower array_ndims array_position array_positions
  array_prepend array_remove array_replace array_to_string array_upper cardinality generate_series generate_subscripts
  trim_array unnest

  to_json to_jsonb row_to_json array_to_json jsonb_insert jsonb_pretty jsonb_set
  jsonb_path_exists jsonb_path_match jsonb_path_query jsonb_path_query_array jsonb_path_query_first
  ${`agg array_elements array_elements_text array_length build_array build_object each each_text extract_path
     extract_path_text object object_agg object_keys strip_nulls to_record to_recordset typeof`.replace(
    /\w+/g,
    'json_$& jsonb_$&',
  )}`);

/** Under the names that the parser gives them. No reg* type is here, since a cast to one looks up the catalog. */
export const TYPES = words(`
  bool int2 int4 int8 numeric float4 float8 money text varchar bpchar bit varbit bytea uuid json jsonb jsonpath
  date time timetz timestamp timestamptz interval daterange tsrange tstzrange numrange int4range int8range`);

/** Of CURRENT_DATE and its kin, those that tell the time and not the role or schema. */
export const CLOCK_KEYWORD = /^SVFOP_(?:CURRENT_|LOCAL)(?:DATE|TIME|TIMESTAMP)(?:_N)?$/;

/**
 * `orders.pg_typeof` calls pg_typeof(orders), and only the catalog can tell that from a column. These are the functions
 * that accept a whole row and are not in FUNCTIONS. A test checks the list against the catalog.
 */
export const ROW_FUNCTIONS = words(`
  any_out anycompatible_out anycompatiblenonarray_out anyelement_out anynonarray_out hash_record record_out record_send
  json_agg_strict jsonb_agg_strict pg_collation_for pg_column_compression pg_column_size pg_column_toast_chunk_id pg_typeof`);
