<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="104_2ecbplus.xml" doc_id="DOC104_2ecbplus">
<token t_id="1" sentence="0" number="0">Five</token>
<token t_id="2" sentence="0" number="1">hundred</token>
<token t_id="3" sentence="0" number="2">campers</token>
<token t_id="4" sentence="0" number="3">fled</token>
<token t_id="5" sentence="0" number="4">Sable</token>
<token t_id="6" sentence="0" number="5">Pines</token>
<token t_id="7" sentence="0" number="6">on</token>
<token t_id="8" sentence="0" number="7">Wednesday</token>
<token t_id="9" sentence="0" number="8">as</token>
<token t_id="10" sentence="0" number="9">a</token>
<token t_id="11" sentence="0" number="10">forest</token>
<token t_id="12" sentence="0" number="11">fire</token>
<token t_id="13" sentence="0" number="12">spread</token>
<token t_id="14" sentence="0" number="13">.</token>
<token t_id="15" sentence="1" number="0">Lightning</token>
<token t_id="16" sentence="1" number="1">sparked</token>
<token t_id="17" sentence="1" number="2">the</token>
<token t_id="18" sentence="1" number="3">fire</token>
<token t_id="19" sentence="1" number="4">near</token>
<token t_id="20" sentence="1" number="5">Sable</token>
<token t_id="21" sentence="1" number="6">Pines</token>
<token t_id="22" sentence="1" number="7">,</token>
<token t_id="23" sentence="1" number="8">park</token>
<token t_id="24" sentence="1" number="9">rangers</token>
<token t_id="25" sentence="1" number="10">said</token>
<token t_id="26" sentence="1" number="11">.</token>
<token t_id="27" sentence="2" number="0">Two</token>
<token t_id="28" sentence="2" number="1">helicopters</token>
<token t_id="29" sentence="2" number="2">dropped</token>
<token t_id="30" sentence="2" number="3">lake</token>
<token t_id="31" sentence="2" number="4">water</token>
<token t_id="32" sentence="2" number="5">until</token>
<token t_id="33" sentence="2" number="6">dusk</token>
<token t_id="34" sentence="2" number="7">.</token>
<Markables>
<HUMAN_PART_PER m_id="1">
  <token_anchor t_id="3"/>
</HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="2">
  <token_anchor t_id="4"/>
</ACTION_OCCURRENCE>
<LOC_GEO m_id="3">
  <token_anchor t_id="5"/>
  <token_anchor t_id="6"/>
</LOC_GEO>
<TIME_DATE m_id="4">
  <token_anchor t_id="7"/>
  <token_anchor t_id="8"/>
</TIME_DATE>
<ACTION_OCCURRENCE m_id="5">
  <token_anchor t_id="12"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="6">
  <token_anchor t_id="13"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="7">
  <token_anchor t_id="15"/>
</ACTION_OCCURRENCE>
<ACTION_ASPECTUAL m_id="8">
  <token_anchor t_id="16"/>
</ACTION_ASPECTUAL>
<ACTION_OCCURRENCE m_id="9">
  <token_anchor t_id="18"/>
</ACTION_OCCURRENCE>
<LOC_GEO m_id="10">
  <token_anchor t_id="19"/>
  <token_anchor t_id="20"/>
  <token_anchor t_id="21"/>
</LOC_GEO>
<HUMAN_PART_PER m_id="11">
  <token_anchor t_id="24"/>
</HUMAN_PART_PER>
<ACTION_REPORTING m_id="12">
  <token_anchor t_id="25"/>
</ACTION_REPORTING>
<NON_HUMAN_PART m_id="13">
  <token_anchor t_id="28"/>
</NON_HUMAN_PART>
<ACTION_OCCURRENCE m_id="14">
  <token_anchor t_id="29"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="15">
  <token_anchor t_id="31"/>
</NON_HUMAN_PART>
<TIME_OF_THE_DAY m_id="16">
  <token_anchor t_id="32"/>
  <token_anchor t_id="33"/>
</TIME_OF_THE_DAY>
<HUMAN_PART_PER m_id="17" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_campers" instance_id="HUM1040851228933"/>
<ACTION_OCCURRENCE m_id="18" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_flight" instance_id="ACT1040153369249"/>
<LOC_GEO m_id="19" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_town" instance_id="LOC1042485921789"/>
<TIME_DATE m_id="20" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_day" instance_id="TIM1040577481272"/>
<ACTION_OCCURRENCE m_id="21" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_fire" instance_id="ACT1042148854166"/>
<ACTION_OCCURRENCE m_id="22" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_lightning" instance_id="ACT1043085702803"/>
<ACTION_ASPECTUAL m_id="23" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_ignition" instance_id="ACT1040260400253"/>
<HUMAN_PART_PER m_id="24" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_rangers" instance_id="HUM1042038119305"/>
<ACTION_REPORTING m_id="25" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_statement" instance_id="ACT1044135510389"/>
<NON_HUMAN_PART m_id="26" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_helicopters" instance_id="NON1043884652709"/>
<ACTION_OCCURRENCE m_id="27" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_drops" instance_id="ACT1043698440282"/>
<NON_HUMAN_PART m_id="28" RELATED_TO="" TAG_DESCRIPTOR="sable_pines_water" instance_id="NON1043915134826"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="HUM1040851228933">
  <source m_id="1"/>
  <target m_id="17"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1040153369249">
  <source m_id="2"/>
  <target m_id="18"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="LOC1042485921789">
  <source m_id="3"/>
  <source m_id="10"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="TIM1040577481272">
  <source m_id="4"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="ACT1042148854166">
  <source m_id="5"/>
  <source m_id="9"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="ACT1043085702803">
  <source m_id="7"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="ACT1040260400253">
  <source m_id="8"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="HUM1042038119305">
  <source m_id="11"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="ACT1044135510389">
  <source m_id="12"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="NON1043884652709">
  <source m_id="13"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="11" note="ACT1043698440282">
  <source m_id="14"/>
  <target m_id="27"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="12" note="NON1043915134826">
  <source m_id="15"/>
  <target m_id="28"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
